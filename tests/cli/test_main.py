"""What holds for every command."""

import os
import subprocess
import sys

from support import REPOSITORY, hand_in


def test_any_name_can_be_printed_to_a_pipe_with_the_code_page_of_windows(course):
    hand_in(course, "Dvořák")
    command = [sys.executable, "-m", "staffroom", "status", "--all"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Dvořák" in subprocess.check_output(command, cwd=course, env=environment).decode()


def test_git_ignores_what_commands_write_about_students(tmp_path):
    (tmp_path / ".gitignore").write_bytes((REPOSITORY / ".gitignore").read_bytes())
    names = ["term.xlsx", "lms-filled.xls", "grades.csv", "a.tsv", "pairs.html", "02-feedback.zip"]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output(["git", "check-ignore", *names], cwd=tmp_path, text=True)
    assert ignored.split() == names
