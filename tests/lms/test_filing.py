"""The latest attempt is in submitted/, and every other one in attempts/."""

import itertools
import shutil
import zipfile
from pathlib import Path

import pytest
from lms.simulated import (
    ADA,
    JUNIOR,
    LI,
    MONDAY,
    SYSTEMS,
    TUESDAY,
    ZOE,
    ZONE,
    cli,
    collect,
    contents,
    grade_file,
    handed_in,
    notebooks,
    upload,
    zipped,
)
from lms.week import LATER, PUPILS, TIMES, eight_points, exported, grade, worksheet
from support import query

from staffroom.course.files import read_tree, write_tree
from staffroom.gradebook import students
from staffroom.lms import filing

FIRST, SECOND = {"mini.ipynb": "first", "notes.txt": "old"}, {"mini.ipynb": "second"}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("order", ["121", "212"])
def test_the_latest_attempt_stays_whatever_the_order(course, system, order):
    for step in order:
        files, time = {"1": (FIRST, MONDAY), "2": (SECOND, TUESDAY)}[step]
        roster = grade_file(system, [ADA], times={ADA: time})
        collect(course, upload(system, ADA, files, time), roster=roster)
    assert notebooks(course) == {"ada": "second"}
    assert "notes.txt" not in handed_in(course)
    assert contents(course / "attempts/ada/mini") == ["first"]


def test_without_times_a_download_seen_before_does_not_roll_back(course):
    for files in (FIRST, SECOND, FIRST):
        said = collect(course, upload("Moodle", ADA, files))
    assert notebooks(course) == {"ada-lovelace": "second"}
    assert "has later work" in said


def test_without_times_the_dates_of_the_files_decide(course):
    for day, text in [(2, "second"), (1, "first")]:
        collect(course, {zipfile.ZipInfo("ada.ipynb", (2027, 2, day, 0, 0, 0)): text})
    assert handed_in(course) == {"ada.ipynb": b"second"}


@pytest.mark.parametrize("system", ["Brightspace", "Blackboard"])
def test_one_download_with_two_attempts(course, system):
    both = upload(system, ADA, SECOND, TUESDAY), upload(system, ADA, FIRST)
    collect(course, *both, roster=grade_file(system, [ADA]))
    assert notebooks(course) == {"ada": "second"}
    assert contents(course / "attempts") == ["first"]


def test_a_late_mark_that_canvas_takes_back(course):
    for late in (True, False):
        collect(course, upload("Canvas", ADA, FIRST, late=late), roster=grade_file("Canvas", [ADA]))
        assert ("late.txt" in handed_in(course)) == late


def test_a_rerun_keeps_the_tas_repairs_and_newer_work_from_the_exchange(course):
    (course / "course.toml").write_text(ZONE)
    exchanged = {"mini.ipynb": b"exchanged", "timestamp.txt": b"2021-03-01 00:00:00.000000 UTC"}
    write_tree(course / "submitted/sam/mini", exchanged)
    uploads = [upload("Blackboard", pupil, FIRST) for pupil in (ADA, JUNIOR)]
    collect(course, *uploads)
    (course / "submitted/ada/mini/mini.ipynb").write_text("mended")
    collect(course, *uploads)
    assert notebooks(course) == {"ada": "mended", "sam": "exchanged"}


def test_a_last_attempt_without_the_notebook_is_pointed_out(course):
    both = upload("Blackboard", ADA, FIRST), upload("Blackboard", ADA, {"a.pdf": ""}, TUESDAY)
    assert "ada: the latest attempt has no notebook" in collect(course, *both)


@pytest.mark.slow
def test_an_old_worksheets_time_is_not_given_to_new_work(moodle_week):
    again = upload("Moodle", ZOE, eight_points(moodle_week, pick="pick = str('b')"))
    for _ in range(2):
        assert "No hand-in time" in collect(moodle_week, again, roster=worksheet(TIMES))
    collect(moodle_week, again, roster=worksheet(TIMES | {ZOE: LATER}))
    grade(moodle_week)
    assert exported(moodle_week)[ZOE.login] == "4.8"


def test_a_new_worksheets_time_is_not_given_to_an_old_download(moodle_week):
    (moodle_week / "roster.csv").write_bytes(worksheet(TIMES | {ZOE: LATER}))
    download = shutil.copy2(moodle_week / "download.zip", moodle_week / "same.zip")
    assert "handed in again" in cli(
        moodle_week, "collect", "mini", download, "--roster", "roster.csv"
    )
    assert exported(moodle_week)[ZOE.login] == ""


class Killed(BaseException):
    pass


def kill_at(patch, step):
    """Stop for good before this one of the changes to folders and the gradebook."""
    steps = itertools.count()

    def mortal(function):
        def call(*arguments, **options):
            if next(steps) >= step:
                raise Killed
            return function(*arguments, **options)

        return call

    for owner, names in [
        (Path, ["rename", "replace"]),
        (shutil, ["rmtree"]),
        (students, ["save", "save_collected", "save_reported"]),
        (filing, ["write_tree", "reopen_choice"]),
    ]:
        for name in names:
            patch.setattr(owner, name, mortal(getattr(owner, name)))


def everything(root):
    tables = ["student", *(f"staffroom_{t}" for t in ("collected", "alias", "group", "reported"))]
    trees = [read_tree(root / folder) for folder in ("submitted", "attempts", "unmatched")]
    return trees, [sorted(query(root, f"SELECT * FROM {table}"), key=str) for table in tables]


@pytest.mark.parametrize(
    "system", ["Blackboard", *(pytest.param(s, marks=pytest.mark.slow) for s in SYSTEMS[:3])]
)
def test_a_run_that_is_killed_anywhere_and_run_again_equals_a_clean_one(course, system, tmp_path):
    """Ada hands in again, Zoë's first work came by the exchange, Sam is new and Li was unknown."""
    (course / "course.toml").write_text(ZONE)
    first = [upload(system, p, {"mini.ipynb": f"{p.login} 1"}) for p in (ADA, LI)]
    collect(course, *first, roster=grade_file(system, [ADA, ZOE], times={ADA: MONDAY}))
    write_tree(course / "submitted" / ZOE.login / "mini", {"mini.ipynb": b"by the exchange"})
    again = [ADA, ZOE, JUNIOR]
    second = [upload(system, p, {"mini.ipynb": f"{p.login} 2"}, TUESDAY) for p in again]
    kept = first if system in ("Blackboard", "Brightspace") else first[1:]
    (tmp_path / "second.zip").write_bytes(zipped(*kept, *second))
    times = dict.fromkeys(again, TUESDAY) | {LI: MONDAY}
    (tmp_path / "lms.csv").write_bytes(grade_file(system, PUPILS, times=times))
    command = ["collect", "mini", tmp_path / "second.zip", "--roster", tmp_path / "lms.csv"]
    clean = shutil.copytree(course, tmp_path / "clean")
    cli(clean, *command)
    assert contents(clean / "attempts") == ["ada 1", "by the exchange"]

    for step in itertools.count():
        root = shutil.copytree(course, tmp_path / f"killed-{step}")
        try:
            with pytest.MonkeyPatch.context() as patch:
                kill_at(patch, step)
                cli(root, *command)
            break
        except Killed:
            cli(root, *command)
        assert everything(root) == everything(clean), step
    assert step > 15
