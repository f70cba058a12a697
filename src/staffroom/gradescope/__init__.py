"""A Gradescope autograder that runs the same grading code: `package` builds it, `run` is it."""
