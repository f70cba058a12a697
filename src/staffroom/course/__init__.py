"""A course on disk: its folders, course.toml, nbgrader's settings and people's files."""
