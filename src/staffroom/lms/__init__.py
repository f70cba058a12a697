"""The way in from a learning-management system, and the way back."""
