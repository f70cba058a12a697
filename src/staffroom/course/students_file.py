"""students.toml: the part of course.toml that names students, and stays out of git."""

from staffroom.course.folder import Course

SECTIONS = ("extensions", "handed_in", "drafts")  # each has a table of students per assignment
TEMPLATE = """\
# The settings that name students. They are read as part of course.toml, and git ignores this
# file. A line that starts with # is off. docs/lateness.md has the details.

# More time on every assignment.
# [extensions."*"]
# some-id = "2 days"

# On one assignment: a new deadline, a span, "waived" or "excused".
# [extensions.02-pca-from-scratch]
# some-id = "2027-02-09 17:00"

# Canvas marks work LATE without a time. Give the time here, which also overrides a recorded one.
# [handed_in.02-pca-from-scratch]
# some-id = "2027-02-06 09:30"

# Work that Moodle has as a draft waits until you say "grade" or "ignore".
# [drafts.02-pca-from-scratch]
# some-id = "grade"
"""


def may_enter_git(course: Course) -> bool:
    """Whether it is in use beside a .gitignore that does not name it."""
    ignored = course.root / ".gitignore"
    in_use = bool(course.settings_files["students.toml"])
    return in_use and ignored.is_file() and b"students.toml" not in ignored.read_bytes()
