"""Commands: lms."""
