"""Grade a class: find what is new, send it to the workers, and record the results."""
