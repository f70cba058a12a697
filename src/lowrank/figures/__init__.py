"""Each lesson's figures and widgets. They draw what they are given, and solve no exercise."""
