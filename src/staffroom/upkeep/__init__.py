"""A course over the years: mends to its lessons, a new term, and erasing a student."""
