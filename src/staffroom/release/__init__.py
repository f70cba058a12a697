"""From a master to its release, its worked solutions and its gradebook entries."""
