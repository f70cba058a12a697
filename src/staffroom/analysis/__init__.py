"""What code binds, reads and depends on, worked out without running it."""
