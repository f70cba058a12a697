"""nbgrader's gradebook.db. Nothing outside this package knows its tables.

nbgrader's `Gradebook` creates the file. After that it is read and written in SQL, because that
class commits cell by cell, and a submission must be recorded whole or not at all.
"""
