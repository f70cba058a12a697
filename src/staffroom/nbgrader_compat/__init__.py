"""What routes nbgrader's own commands and Formgrader's buttons through staffroom."""
