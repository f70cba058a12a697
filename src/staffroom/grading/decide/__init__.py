"""Points, or a person and why: pure functions of the work and its trace."""
