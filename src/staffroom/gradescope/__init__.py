"""A Gradescope autograder that runs the same grading code: `package` builds it, `run` is it."""

UP = "(up)/"  # in the zip, stands for the `../` that leads to shared data
