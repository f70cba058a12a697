"""The student's toolbox for the Low Rank course: data, figures, widgets and checks."""
