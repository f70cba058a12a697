"""Tie what was handed in to the master: its files, its cells and its answers."""
