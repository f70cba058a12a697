"""What a course's nbgrader_config.py imports."""

from staffroom.nbgrader_compat.hooks import configure

__all__ = ["configure"]
