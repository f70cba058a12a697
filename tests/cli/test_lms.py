"""A simulated class goes through the whole week of docs/ta.md."""

import csv
import zipfile
from datetime import datetime

import pytest
from lms.simulated import (
    ADA,
    FORMULA,
    JUNIOR,
    LI,
    MONDAY,
    OTHER_LI,
    SYSTEMS,
    TUESDAY,
    ZOE,
    ZONE,
    cli,
    collect,
    for_upload,
    grade_file,
    upload,
    zipped,
)
from support import RIGHT, WRONG, find, mini_master, save, work

SETTINGS = """
[due]
mini = "2021-02-01 17:00"
[late]
percent_per_day = 10
applied_by = "staffroom"
[extensions.mini]
sam = "2 days"
"""


FEEDBACK = {
    "Canvas": "lovelaceada_101_02011600_feedback.ipynb",
    "Moodle": "Ada Lovelace_1101_assignsubmission_file/mini-feedback.html",
    "Brightspace": "101-771 - Ada Lovelace - Feb 1, 2021 400 PM/mini-feedback.html",
    "Blackboard": "Lab_1_ada_attempt_2021-02-01-16-00-00_mini-feedback.html",
}


def fill_sheet(path, marks):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    for row in rows:
        row[header.index("mark")] = marks.get(row[0], "")
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])


@pytest.mark.parametrize(
    "system", [*SYSTEMS[:2], *(pytest.param(s, marks=pytest.mark.slow) for s in SYSTEMS[2:])]
)
def test_the_week(course, system):
    pupils, times, uploads = [ADA, ZOE, JUNIOR, FORMULA, LI, OTHER_LI], {}, {}
    settings = ZONE + SETTINGS
    (course / "course.toml").write_text(settings)

    def hand_in(pupil, file, time):
        earlier = uploads.get(pupil, {}) if system in ("Brightspace", "Blackboard") else {}
        uploads[pupil] = earlier | upload(system, pupil, file, time, late=time == TUESDAY)
        times[pupil] = time

    def collect_and_grade():
        roster = grade_file(system, pupils, times=times)
        match = ["105=wli1"] * (system == "Brightspace")
        collect(course, *uploads.values(), roster=roster, match=match)
        return cli(course, "autograde", "--jobs=1")

    hand_in(ADA, {"mini.ipynb": work(course, WRONG)}, MONDAY)
    hand_in(FORMULA, {"mini.ipynb": "<html>"}, MONDAY)
    hand_in(LI, {"mini (1).ipynb": work(course, RIGHT | {"total": WRONG["total"]})}, MONDAY)
    assert "2 graded" in collect_and_grade()

    hand_in(ADA, {"mini.ipynb": work(course)}, datetime(2021, 2, 1, 16))
    hand_in(ZOE, {"work.zip": zipped({"mini/mini.ipynb": work(course)})}, TUESDAY)
    hand_in(JUNIOR, {"mini.ipynb": work(course, RIGHT | {"pick": WRONG["pick"]})}, TUESDAY)
    assert "ada: score changed from 0 to 8" in collect_and_grade()
    if system == "Canvas":
        late = '"2021-02-02 21:05"'
        settings += f'[handed_in.mini]\nsam = {late}\n"{ZOE.login}" = {late}\n'
        (course / "course.toml").write_text(settings)

    cli(course, "sheets", "mini")
    fill_sheet(course / "sheets/mini/why.csv", {"ada": 2, ZOE.login: 1, "sam": 0.5, "wli1": 1})
    cli(course, "marks", "mini", "sheets/mini")

    master = mini_master()  # the question was unclear, so either choice now earns its points
    test = find(master, "pick-hidden")
    lenient = 'expect.choice(pick, "ab")\n### END HIDDEN TESTS'
    test["source"] = test["source"].partition("expect.equal")[0] + lenient
    save(course / "source/mini/mini.ipynb", master)
    cli(course, "release")
    assert "sam: score changed from 6.5 to 8.5" in cli(course, "autograde", "--jobs=1")

    (course / "lms.csv").write_bytes(grade_file(system, pupils, times=times))
    cli(course, "export", "mini", "--into", "lms.csv", "-o", "upload.csv")
    grades = {ADA: "10", ZOE: "7.2", JUNIOR: "8.5", LI: "6"}
    assert (course / "upload.csv").read_bytes() == for_upload(system, pupils, grades, times)

    assert "eve: left out: held" in cli(course, "pack", "mini")
    with zipfile.ZipFile(course / "mini-feedback.zip") as archive:
        assert len(archive.namelist()) == 4
        page = archive.read(FEEDBACK[system])
    assert b"Ada Lovelace (ada)" in page
    assert system == "Canvas" or page == (course / "feedback/ada/mini/mini.html").read_bytes()
