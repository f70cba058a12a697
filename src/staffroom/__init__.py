"""Release and grade nbgrader assignments: the `staffroom` command."""
