"""The instructor's nbgrader configuration."""

import copy

from traitlets.config import Config

from staffroom.course.folder import Course


def load_config(course: Course) -> Config:
    """A copy to give to nbgrader's own classes, which rewrite it as they read it."""
    return copy.deepcopy(course.config)
