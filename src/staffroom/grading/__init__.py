"""From a submission's bytes to its result: find the notebook, rebuild it, run it and judge it."""
