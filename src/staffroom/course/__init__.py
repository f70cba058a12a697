"""A course on disk: its folders, course.toml, nbgrader's settings and the files that people save."""
