"""Image data sets. Import each by name, as in `from lowrank.data import mnist`."""
