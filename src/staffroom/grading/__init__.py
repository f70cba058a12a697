"""One submission's bytes to its result: read, match, plan, run, decide, write."""
