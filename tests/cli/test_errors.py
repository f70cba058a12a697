"""Each error names its cause and the next step. `staffroom` here also rejects any traceback."""

import pytest
from support import hand_in, query, staffroom

COMMANDS = ["release", "autograde", "status", "feedback", "export", "report"]


@pytest.mark.parametrize("command", COMMANDS)
def test_outside_a_course(tmp_path, command):
    assert "staffroom init" in staffroom(tmp_path, command, fails=True)


@pytest.mark.parametrize("command", [*COMMANDS, "gradescope", "sheets"])
def test_an_unknown_assignment(course, command):
    assert "Choose from: mini" in staffroom(course, command, "maxi", fails=True)


@pytest.mark.parametrize(
    ("file", "content", "command", "said"),
    [
        ("gradebook.db", "not a database, but long enough to tell", "status", "backups/"),
        ("gradebook.db", "", "status", "staffroom release"),
        ("course.toml", "[limits\n", "autograde", "line 1"),
        ("course.toml", "[site]\n[site]", "status", "each heading and each setting once"),
        ("course.toml", "[supervised]\nmini = True", "status", "in lower case"),
        ("course.toml", "[data]\nmini = 'strict'", "release", "Move `mini`"),
        ("course.toml", "[limits]\nmemory = 3", "autograde", "memory_mb"),
        ("course.toml", "[limits]\ncell_seconds = '3'", "autograde", "positive number"),
        ("nbgrader_config.py", "c.oops(", "release", "nbgrader_config.py fails"),
        ("source/mini/mini.ipynb", "{", "release", "mini.ipynb cannot be read"),
        ("source/mini/mini.ipynb", '{"nbformat": 4, "cells": [{}]}', "release", "cannot be read"),
        ("answers/mini/total.py", "# %% wrong: no hint", "release", "needs a `# hint:`"),
    ],
)
def test_a_broken_file(course, file, content, command, said):
    hand_in(course, "ada")
    (course / file).write_text(content)
    assert said in staffroom(course, command, fails=True)


def test_nothing_to_grade_and_an_unknown_student(course):
    assert "staffroom collect" in staffroom(course, "autograde", fails=True)
    hand_in(course, "ada")
    assert "submitted/adda/" in staffroom(course, "autograde", "--student=adda", fails=True)


def test_a_gradebook_from_a_later_version(course):
    query(course, "PRAGMA user_version = 99")
    assert "Upgrade" in staffroom(course, "status", fails=True)
