"""Makes plain `nbgrader` commands and Formgrader's buttons work as `staffroom` does."""

from staffroom.nbgrader_hooks import configure

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "lowrank"
configure(c, __file__)
