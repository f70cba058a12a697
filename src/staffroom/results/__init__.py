"""From graded work to states, lateness, totals and tables."""
