"""Marking by question: sheets out, and marks back in."""
