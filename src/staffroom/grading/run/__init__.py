"""Run a plan in the sandbox, and keep a trace of what happened."""
