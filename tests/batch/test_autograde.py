"""Grading a class: what is recorded, and what must never be."""

import os
import shutil
import subprocess
import sys
import zipfile
from collections import namedtuple

import pytest
from support import (
    REPOSITORY,
    RIGHT,
    auto_scores,
    hand_in,
    insert,
    mark,
    query,
    save,
    staffroom,
    state,
    upgrade_masters,
    work,
)

from staffroom.batch.by_hand import open_for_marking
from staffroom.course.files import read_tree, write_tree
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.model.errors import StaffroomError
from staffroom.results.standings import standings


def standing(root, student):
    with store.connect(Course(root)) as db:
        found = standings(Course(root), db, assignments.released(db, ["mini"])[0])
    return next(each for each in found if each.student.id == student)


def test_a_change_under_a_marked_answer_brings_it_back(course):
    path = course / "submitted/ada/mini/mini.ipynb"
    save(path, insert(work(course), "why", "1 + 1"))
    staffroom(course, "autograde")
    mark(course, "ada", "why", 2)
    save(path, insert(work(course), "why", "1 + 2"))
    assert "changed after it was marked: why" in staffroom(course, "autograde")
    assert standing(course, "ada").state == "waiting"


def test_the_releases_own_files_could_not_be_a_blank_answer(course):
    for student in ("ada", "bob"):
        shutil.copytree(course / "release/mini", course / f"submitted/{student}/mini")
        hand_in(course, student, {"pick": RIGHT["pick"]})
    with (course / "submitted/bob/mini/README.txt").open("a") as readme:
        readme.write("It drops the mean.")
    staffroom(course, "autograde")
    assert [auto_scores(course)[student]["why"] for student in ("ada", "bob")] == [0, None]


def test_held_work_can_be_marked_by_hand_until_it_changes(course):
    folder = course / "submitted/ada/mini"
    write_tree(folder, {"mini.pdf": b"%PDF first"})
    staffroom(course, "autograde")
    with store.connect(Course(course)) as db:
        open_for_marking(Course(course), db, assignments.released(db)[0], "ada")
    assert standing(course, "ada").state == "waiting"
    for name in auto_scores(course)["ada"]:
        mark(course, "ada", name, 1)
    staffroom(course, "autograde", "--force")
    assert standing(course, "ada").total == 6
    write_tree(folder, {"mini.pdf": b"%PDF second"})
    staffroom(course, "autograde")
    assert standing(course, "ada").state == "held"


@pytest.mark.parametrize(
    "failure", ["raise OSError('8 requested and 0 written')", "open('/dev/null'); 1 / 0"]
)
def test_a_full_disk_stops_the_run(grade, released_mini, monkeypatch, failure):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(0))
    with pytest.raises(StaffroomError, match="is full"):
        grade(work(released_mini, RIGHT | {"centre": f"def centre(X):\n    {failure}"}))


@pytest.mark.parametrize("command", ["status", "export -o out.csv", "report -o out.html"])
def test_reporting_moves_no_file(graded, command):
    (graded / "submitted/ada").rename(graded / "submitted/lovelace")
    staffroom(graded, *command.split())
    assert (graded / "autograded/ada").is_dir() and not (graded / "autograded/lovelace").exists()
    assert "now under lovelace" in standing(graded, "ada").reason


@pytest.fixture
def format_5(tmp_path):
    zipfile.ZipFile(REPOSITORY / "tests/gradebook/format-5.zip").extractall(tmp_path / "course")
    return tmp_path / "course"


def test_several_commands_may_open_an_old_gradebook_at_once(format_5):
    before = len(read_tree(format_5 / "backups"))
    line = [sys.executable, "-m", "staffroom", "status"]
    started = [subprocess.Popen(line, cwd=format_5, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait() for process in started] == [0, 0, 0]
    assert len(os.listdir(format_5 / "backups")) == before + 1


def test_the_upgrade_is_named_and_costs_old_copies_nothing(format_5):
    staffroom(format_5, "status")
    before, scores = state(format_5), auto_scores(format_5)
    marks = "SELECT id, manual_score, needs_manual_grade FROM grade WHERE manual_score IS NOT NULL"
    marked = query(format_5, marks)
    said = staffroom(format_5, "autograde", fails=True)
    assert all(word in said for word in ("`earlier_prompt=`", "`expect.wanted`", "release"))
    assert state(format_5) == before
    upgrade_masters(format_5)
    staffroom(format_5, "release")
    staffroom(format_5, "autograde")
    assert query(format_5, marks) == marked
    changed = {
        (student, name): now
        for student, cells in auto_scores(format_5).items()
        for name, now in cells.items()
        if now != scores[student][name]
    }
    # Grace's notebook has no id, and the blank one has text that this release has not.
    assert changed == {("grace", "product-hidden"): None, ("blank", "why"): None}
