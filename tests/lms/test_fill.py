"""Final scores, and nothing else, go into the LMS's own file."""

import io
import shutil

import pytest
from lms.simulated import (
    ADA,
    JUNIOR,
    OTHER_LI,
    SYSTEMS,
    TUESDAY,
    ZOE,
    cli,
    collect,
    for_upload,
    grade_file,
    upload,
)
from lms.week import EVERYONE, GRADES, filled
from openpyxl import Workbook, load_workbook
from support import work


def fill(course, content, *options, fails=False):
    (course / "lms.csv").write_bytes(content)
    said = cli(course, "export", "--into", "lms.csv", *options, fails=fails)
    assert (course / "lms.csv").read_bytes() == content
    assert (course / "lms-filled.csv").exists() != fails
    return said if fails else ((course / "lms-filled.csv").read_bytes(), said)


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_the_final_grades_change(mixed_week, system):
    filled, said = fill(mixed_week, grade_file(system, EVERYONE, {JUNIOR: "3.00", ADA: "1.00"}))
    assert filled == for_upload(system, EVERYONE, GRADES | {JUNIOR: "3.00"})
    for told in ("changed from 1.00 to 9.5", "waiting: to mark: why", "held:", "missing"):
        assert told in said


def test_excused_and_equal_marks_stay(mixed_week):
    kept = {ADA: "EX", ZOE: "7.20", OTHER_LI: "EX"}
    filled, said = fill(mixed_week, grade_file("Canvas", EVERYONE, kept), "--missing-zero")
    assert filled == for_upload("Canvas", EVERYONE, GRADES | kept)
    assert "the LMS has `EX`" in said


def test_zero_goes_only_to_missing_work(mixed_week):
    before = grade_file("Blackboard", EVERYONE, {ADA: "Needs Grading"})
    filled, _ = fill(mixed_week, before, "--missing-zero")
    assert filled == for_upload("Blackboard", EVERYONE, GRADES | {OTHER_LI: "0"})


def test_no_zero_while_work_is_unmatched_or_an_extension_runs(mixed_week):
    before = grade_file("Canvas", EVERYONE)
    collect(mixed_week, {"Wei Li/mini.ipynb": "whose?"})
    assert "unmatched/mini/" in fill(mixed_week, before, "--missing-zero", fails=True)
    shutil.rmtree(mixed_week / "unmatched")
    with (mixed_week / "course.toml").open("a") as settings:
        settings.write('\n[extensions.mini]\nwli2 = "2999-01-01"')
    assert fill(mixed_week, before, "--missing-zero")[0] == for_upload("Canvas", EVERYONE, GRADES)


@pytest.mark.parametrize("system", SYSTEMS)
def test_another_maximum_needs_a_choice(mixed_week, system):
    before = grade_file(system, [ADA], most=100)
    assert "out of 100, but mini is out of 10" in fill(mixed_week, before, fails=True)
    assert fill(mixed_week, before, "--scale")[0] == for_upload(
        system, [ADA], {ADA: "95"}, most=100
    )
    assert fill(mixed_week, before, "--no-scale")[0] == for_upload(system, [ADA], GRADES, most=100)


def test_an_unknown_title_needs_column(mixed_week):
    before = grade_file("Canvas", [ADA], title="Mini quiz")
    assert "--column from: `Quiz (7)`, `Mini quiz (8)`" in fill(mixed_week, before, fails=True)
    filled, said = fill(mixed_week, before, "--column", "mini quiz")
    assert filled == for_upload("Canvas", [ADA], GRADES, title="Mini quiz")
    assert "eve: has work, but no row" in said


def test_a_file_with_decimal_commas_gets_one(mixed_week):
    text = "Student;ID;SIS Login ID;mini (8)\nPoints Possible;;;10,00\nLovelace, Ada;101;ada;"
    assert fill(mixed_week, text.encode())[0] == f"{text}9,5".encode()


def test_work_that_moodle_has_and_we_lack_is_left(mixed_week):
    before = grade_file("Moodle", [ADA, OTHER_LI], times={ADA: TUESDAY, OTHER_LI: TUESDAY})
    filled, said = fill(mixed_week, before, "--missing-zero")
    assert filled == before
    assert "handed in again" in said


def test_a_time_that_was_never_collected_is_not_taken_for_on_time(mixed_week):
    collect(
        mixed_week,
        upload("Moodle", OTHER_LI, {"mini.ipynb": work(mixed_week, {})}),
        match=["1106=wli2"],
    )
    cli(mixed_week, "autograde", "--jobs=1")
    assert "another assignment" in fill(
        mixed_week, grade_file("Moodle", EVERYONE, week=2), fails=True
    )
    filled, said = fill(mixed_week, grade_file("Moodle", EVERYONE))
    assert filled == for_upload("Moodle", EVERYONE, GRADES)
    assert "hand-in time is not known" in said


def test_a_workbook_is_filled_in(moodle_week):
    cli(moodle_week, "rename", "ada", "00123")
    book = Workbook()
    for row in [["Week 1"], ["id", "mini", "twice"], ["00123", None, "=2*B3"], ["sam"]]:
        book.active.append(row)
    book.save(moodle_week / "class.xlsx")
    cli(moodle_week, "export", "--into", "class.xlsx")
    rows = list(
        load_workbook(io.BytesIO((moodle_week / "class-filled.xlsx").read_bytes())).active.values
    )
    assert rows[2:] == [("00123", 6.4, "=2*B3"), ("sam", 9, None)]
    cli(moodle_week, "export", "--into", "class.xlsx", "-o", "upload.csv")
    assert "00123,6.4," in (moodle_week / "upload.csv").read_text()
    assert (
        "zeros at its start" in filled(moodle_week, b"id,mini\n123,\nsam,\n", "--missing-zero")[1]
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "LastName;FirstName;ID;Section;Notes;mini (8);Override Score\r\n"
            'Lovelace;Ada;101;A;"a;b";;7\r\n',
            "LastName;FirstName;ID;Section;mini (8)\r\nLovelace;Ada;101;A;9.5\r\n",
        ),
        (
            "Username,Quiz Points Grade,Talk Text Grade <Text>,mini Points Grade,"
            "End-of-Line Indicator\n#ada,4,good,,#\n",
            "Username,mini Points Grade,End-of-Line Indicator\n#ada,9.5,#\n",
        ),
        ("id,quiz,mini\nada,4,\n", "id,quiz,mini\nada,4,9.5\n"),
    ],
)
def test_an_upload_holds_no_other_grade_that_it_would_take_back(mixed_week, before, after):
    assert fill(mixed_week, before.encode())[0] == after.encode()
    cli(mixed_week, "export", "--into", "lms.csv", "-o", "upload.xlsx")
    header = next(load_workbook(mixed_week / "upload.xlsx").active.values)
    assert list(header) == after.splitlines()[0].replace(";", ",").split(",")
