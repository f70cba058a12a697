import csv

import pytest
from support import RIGHT, find, hand_in, mark, mini_master, query, staffroom, write_mini

from staffroom.course.folder import Course
from staffroom.gradebook import store
from staffroom.gradebook.marks import Entry, enter_marks
from staffroom.model.errors import StaffroomError


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def write(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def entered(root):
    sql = """SELECT s.student_id, manual_score, manual_comment FROM grade g
        JOIN base_cell gc ON gc.id = g.cell_id AND gc.name = 'why'
        JOIN comment c ON c.notebook_id = g.notebook_id
        JOIN base_cell cc ON cc.id = c.cell_id AND cc.name = 'why'
        JOIN submitted_notebook n ON n.id = g.notebook_id
        JOIN submitted_assignment s ON s.id = n.assignment_id"""
    return {row[0]: row[1:] for row in query(root, sql) if row[1:] != (None, None)}


@pytest.fixture
def rows(graded, command):
    command("sheets", "mini")
    return read(graded / "sheets/mini/why.csv")


@pytest.fixture
def hand_back(graded, command):
    def hand_back(*sheets, options=(), fails=False):
        paths = [write(graded / f"{n}.csv", rows) for n, rows in enumerate(sheets)]
        return command("marks", "mini", *paths, *options, fails=fails)

    return hand_back


def test_a_sheet_has_the_scheme_and_every_answer_that_is_not_blank(rows):
    assert {student: row["answer"] for student, row in rows.items()} == {
        "QUESTION": "Why centre before PCA?",
        "MODEL ANSWER": "Otherwise the first direction points at the mean.",
        "MARK SCHEME": "One point for the mean, and one for what it does to the first direction.",
        "OUT OF": "2 points",
        "id 00123": '\'=1+1, "tidier"\nthan $x^2$',
        "ada": RIGHT["why"],
    }


def test_parts_share_out_the_answers(graded, command):
    command("sheets", "mini", "--parts", "5", "-o", "out")
    shares = [list(read(path))[4:] for path in sorted((graded / "out").iterdir())]
    assert shares == [["id 00123"], ["ada"]]


def test_marks_survive_a_spreadsheet(graded, command, rows):
    rows["id 00123"] |= {"student": "123", "mark": "0", "comment": "- No.\r\nSée §2; again"}
    rows["ada"]["mark"] = "1,5"
    path = write(graded / "sheets/mini/why.csv", list(rows.values())[::-1], delimiter=";")
    assert "not in the gradebook" in command("sheets", "mini", fails=True)
    assert "still to mark: 0" in command("marks", "mini", path.parent)
    assert entered(graded) == {"00123": (0, "- No.\nSée §2; again"), "ada": (1.5, None)}
    assert "4 graded, 1 held" in command("status")
    assert "marks entered: 0, comments entered: 0" in command("marks", "mini", path)
    assert "0 of 2 to mark" in command("sheets", "mini")
    assert "marks entered: 0, comments entered: 0" in command("marks", "mini", path)


def test_every_fault_is_listed_and_nothing_written(graded, rows, hand_back):
    ada, other = rows["ada"], rows["id 00123"]
    bad = [other | {"mark": typed} for typed in ("3", "-1", "nan", "1/4", "good")]
    bad += [other | {"mark": "1", "ticket": ""}, other | {"mark": "1", "student": "ada"}]
    bad += [rows["OUT OF"] | {"mark": "1"}]
    output = hand_back([ada | {"mark": "2/2"}, *bad], [ada | {"mark": "1"}], fails=True)
    assert output.count("not between 0 and 2") == 2
    assert output.count("is not a mark") == 3
    assert "ticket is missing" in output
    assert "is no answer" in output
    assert "sorted without the others" in output
    assert "1.csv, line 2 (ada): the mark is `1`, but `2` in" in output
    assert entered(graded) == {}


def test_a_mark_entered_meanwhile_is_a_conflict(graded, rows, hand_back):
    mark(graded, "ada", "why", 2)
    assert "has become `2`" in hand_back([rows["ada"] | {"mark": "1"}], fails=True)
    hand_back([rows["ada"] | {"comment": "Good."}])
    assert entered(graded) == {"ada": (2, "Good.")}
    hand_back([rows["ada"] | {"mark": "1"}], options=["--overwrite"])
    assert entered(graded) == {"ada": (1, "Good.")}


def test_an_untouched_cell_does_not_undo_a_newer_mark(graded, command, hand_back):
    mark(graded, "ada", "why", 1)
    command("sheets", "mini")
    mark(graded, "ada", "why", 2)
    assert "newer mark is kept" in hand_back(list(read(graded / "sheets/mini/why.csv").values()))
    assert entered(graded) == {"ada": (2, None)}


def test_a_changed_answer_is_marked_afresh(graded, command, rows, hand_back):
    filled = [rows["ada"] | {"mark": "2"}]
    hand_back(filled)
    hand_in(graded, "ada", RIGHT | {"why": "Second thoughts."})
    assert "no score now" in hand_back(filled, fails=True)
    staffroom(graded, "autograde")
    assert "has changed since" in hand_back(filled, options=["--overwrite"], fails=True)
    command("sheets", "mini")
    fresh = read(graded / "sheets/mini/why.csv")["ada"]
    assert fresh["mark"] == ""
    assert fresh["answer"].startswith("[Marked 2 before")
    hand_back([fresh | {"mark": "2"}])
    assert "1 graded" in command("status", "--student", "ada")


def test_marks_are_entered_all_or_none(graded):
    key = ("mini", "why")
    entries = [Entry("ada", key, "mark", None, 2), Entry("00123", key, "mark", 1, 2)]
    with store.connect(Course(graded)) as db, pytest.raises(StaffroomError, match="just now"):
        enter_marks(db, "mini", entries)
    assert entered(graded) == {}


@pytest.mark.slow
def test_a_sheets_question_starts_at_its_heading(tmp_path):
    master, asked = mini_master(), "### Question 2\n\nWhy centre before PCA?"
    find(master, "why-prompt")["source"] = f"The lesson so far.\n\n{asked}"
    write_mini(tmp_path, master)
    staffroom(tmp_path, "release")
    hand_in(tmp_path, "ada")
    staffroom(tmp_path, "autograde")
    staffroom(tmp_path, "sheets", "mini")
    assert read(tmp_path / "sheets/mini/why.csv")["QUESTION"]["answer"] == asked
