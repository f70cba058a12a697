"""Where grading runs. No runner decides a score."""
