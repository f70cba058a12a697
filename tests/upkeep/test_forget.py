"""Nothing of a forgotten student is left, and nobody else's grade moves."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from lms.simulated import ADA, JUNIOR, ZOE, cli, collect, upload
from lms.week import EARLY, LATE, eight_points, exported, grade, settings, worksheet
from support import REPOSITORY, query

from staffroom.course.files import read_tree
from staffroom.upkeep.excisions import settings_without, without_student
from staffroom.upkeep.mentions import Mentions


def holding(root, *words):
    """Files with any of these words in their name or bytes, found without the product's help."""
    return sorted(
        name
        for name, content in read_tree(root).items()
        if not name.startswith(("release/", "solutions/"))
        if any(word.lower().encode() in (name.encode() + content).lower() for word in words)
    )


@pytest.fixture
def week(course):
    """ada, who becomes `quokka`, hands in twice and is marked; her group's work is under her."""
    settings(course)
    for time, text in [(EARLY, "First xylophone thoughts."), (LATE, "More xylophone thoughts.")]:
        files = {ADA: eight_points(course, why=text), ZOE: eight_points(course, why="Mine.")}
        uploads = [upload("Moodle", pupil, files[pupil]) for pupil in files]
        collect(course, *uploads, roster=worksheet({ADA: time, ZOE: EARLY}))
        grade(course)
    cli(course, "rename", "ada", "quokka")
    for name in ("download.zip", "roster.csv"):
        (course / name).unlink()
    return course


def test_a_student_is_listed_first_and_then_erased_everywhere(week):
    (week / "students.toml").write_text(
        f'[extensions."*"]\n"ada@example.edu" = "1 day"\n{JUNIOR.login} = "2 days" # stays\n'
    )
    for command in ("feedback", "report", "sheets mini", "similarity mini", "export -o mine.xlsx"):
        cli(week, *command.split())
    changes = '[[{"student": "quokka"}, {"student": "quokka"}]]'
    query(week, "INSERT INTO staffroom_undo VALUES (1, 'mini', '', '', '', '', ?, '', '')", changes)
    (week / "notes.txt").write_text("LOVELACE, Ada was ill.", "utf-16")
    others = {s: score for s, score in exported(week, column="state").items() if s != "quokka"}
    (week / "out.csv").unlink()
    before = read_tree(week)
    listed = cli(week, "forget", "ADA@example.edu")
    assert "delete attempts/quokka" in listed and "backups/gradebook-" in listed
    assert read_tree(week) == before
    said = cli(week, "forget", "quokka", "--yes")
    assert said.partition("still mention them:")[2].split()[:3] == [
        "mine.xlsx",
        "notes.txt",
        "quokka",
    ]
    assert holding(week, "quokka", "lovelace", "ada@", "xylophone") == []
    assert "# stays" in (week / "students.toml").read_text()
    assert "Mine." in (week / "sheets/mini/why.csv").read_text()
    assert exported(week, column="state") == others
    assert "fits no student" in cli(week, "forget", "quokka", "--yes", fails=True)


def test_a_groups_work_marks_and_time_stay_with_its_other_members(week):
    (week / "groups.csv").write_text(f"student,group\nquokka,pair\n{JUNIOR.login},pair\n")
    cli(week, "groups", "mini", "groups.csv")
    (week / "groups.csv").unlink()
    typed = '{"student_id": "Quokka", "prose": [], "code": []}'
    query(week, "UPDATE staffroom_result SET glance = ?", typed)
    query(week, "UPDATE grade SET manual_score = 2 WHERE auto_score IS NULL")
    (week / "students.toml").write_text(
        '[handed_in.mini]\nquokka = "2020-11-08 09:00"\n[extensions.mini]\nPair = "1 day"\n'
    )
    assert exported(week)[JUNIOR.login] == "6"
    (week / "out.csv").unlink()
    assert f"work on mini with {JUNIOR.login}" in cli(week, "forget", "quokka", "--yes")
    assert holding(week, "quokka", "lovelace", "ada@") == []
    assert exported(week)[JUNIOR.login] == "6"
    assert "one member" not in cli(week, "status")
    assert (week / "attempts" / JUNIOR.login / "mini").is_dir()


def test_a_time_that_was_typed_for_a_member_without_the_work_stays_with_the_group(week):
    (week / "groups.csv").write_text(f"student,group\nquokka,pair\n{JUNIOR.login},pair\n")
    cli(week, "groups", "mini", "groups.csv")
    (week / "students.toml").write_text(f'[handed_in.mini]\n{JUNIOR.login} = "2020-11-08 09:00"\n')
    cli(week, "forget", JUNIOR.login, "--yes")
    assert exported(week, column="days_late")["quokka"] == "3"


@pytest.mark.parametrize("format_", [1, 5])
def test_an_old_backup_is_cleaned_and_keeps_its_format(week, tmp_path, format_):
    with zipfile.ZipFile(REPOSITORY / f"tests/gradebook/format-{format_}.zip") as archive:
        name = next(n for n in archive.namelist() if Path(n).name == "gradebook.db")
        backup = shutil.copy(archive.extract(name, tmp_path), week / "backups/old.db")
    with closing(sqlite3.connect(backup)) as db:
        student, *others = [
            s for (s,) in db.execute("SELECT id FROM student ORDER BY length(id) DESC")
        ]
        version = db.execute("PRAGMA user_version").fetchone()
    cli(week, "forget", student, "--yes")
    with closing(sqlite3.connect(backup)) as db:
        assert {s for (s,) in db.execute("SELECT id FROM student")} == set(others)
        assert db.execute("PRAGMA user_version").fetchone() == version
        orphans = "SELECT 1 FROM submitted_assignment WHERE student_id = ?"
        assert not db.execute(orphans, [student]).fetchall()


def test_a_dotted_id_leaves_the_settings_and_its_namesakes_stay():
    text = '[extensions.02]\nada.king = "1 day"\nada.byron = "2 days"\nbo = "3 days"\n'
    assert settings_without(text, {"ada.king"}, {}) == text.replace('ada.king = "1 day"\n', "")
    assert "ada" not in settings_without(text, {"ada.king", "ada.byron"}, {})


def test_only_that_students_paper_and_key_go(tmp_path):
    tables = [
        f'<table class="key">\n<caption>{heading} · paper X1</caption></table>\n'
        for heading in ("<b>Ada L</b> · ada", "<b>Ada K</b> · ada2", "<b>ada</b>")
    ]
    (tmp_path / "key.html").write_text("".join(tables), "utf-8")
    assert without_student(tmp_path / "key.html", {"ada"}).decode() == tables[1]


@pytest.mark.parametrize(
    ("text", "found"),
    [("x,ADA,y", True), ("ada_1.ipynb", True), ("Canada", False), ("Ab1/" * 60 + "ada/", False)],
)
def test_a_mention_is_a_whole_word_outside_pictures(text, found):
    assert Mentions(["ada"]).in_bytes(text.encode()) == found
    assert Mentions(["ada"]).in_bytes(b" " * (2**16 - 2) + text.encode()) == found
