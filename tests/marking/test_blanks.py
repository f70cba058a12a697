"""The page of a question's blanks."""

import json
import re
import shutil

import pytest
from desk_support import Tab, scores
from support import RIGHT, cell, hand_in, insert, save, staffroom, work

from staffroom.marking.desk.questions import handle

UNANSWERED = {name: text for name, text in RIGHT.items() if name != "why"}


@pytest.fixture(scope="module")
def prepared(released_mini, tmp_path_factory):
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("blanks") / "course")
    hand_in(root, "none", UNANSWERED)
    (hand_in(root, "filed", UNANSWERED).parent / "answer").write_text("Spread is about the mean.")
    for student, added in [("doodle", "print('hello')"), ("moved", "# It points at the mean.")]:
        document = insert(work(root, UNANSWERED), "title", cell(added))
        save(root / f"submitted/{student}/mini/mini.ipynb", document)
    staffroom(root, "autograde")
    return root


@pytest.fixture
def root(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "course")


def on_screen(page, *students):
    listed = dict(re.findall(r"data-handle=\"(\w+)\" data-seen='([^']*)'", page))
    handles = [handle("mini", student) for student in students]
    return [{"handle": each, "seen": json.loads(listed[each])} for each in handles]


def test_each_blank_stands_beside_what_was_added(root):
    ann = Tab(root, "Ann")
    assert "Blanks 3" in ann.page("")
    page = ann.page("blanks")
    assert page.count('type="checkbox" checked') == 3 and handle("mini", "none") not in page
    assert all(added in page for added in ("Spread is about", "hello", "It points at the mean."))
    assert "added this elsewhere" in ann.open("moved")["answer"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("why.docx", b"PK\3\4\0"), ("why.pdf", b"%PDF-1.4"), ("why.txt", b"word " * 1000)],
    ids=["not shown", "shown in a frame", "cut short"],
)
def test_one_with_a_file_that_the_page_cannot_show_whole_starts_unticked(root, name, content):
    (root / "submitted/doodle/mini" / name).write_bytes(content)
    staffroom(root, "autograde")
    page = Tab(root, "Ann").page("blanks")
    ticked = re.findall(r'data-handle="(\w+)"[^>]*>\s*<div>\s*<label><input [^>]*checked', page)
    assert set(ticked) == {handle("mini", "filed"), handle("mini", "moved")}


def test_only_those_asked_for_and_unchanged_are_zeroed_and_one_key_undoes_it(root):
    ann, bea = Tab(root, "Ann"), Tab(root, "Bea")
    shown = on_screen(ann.page("blanks"), "doodle", "moved")
    bea.open("moved")
    bea.ask("save", mark="2")
    assert ann.ask("zero_blanks", shown=shown)["zeroed"] == [handle("mini", "doodle")]
    expected = {"none": (None, False), "filed": (None, True), "moved": (2, False)}
    assert scores(root) == expected | {"doodle": (0, False)}
    assert "Blanks 1" in ann.page("")
    ann.undo()
    assert scores(root) == expected | {"doodle": (None, True)}


def test_a_sheet_says_that_the_additions_are_not_the_answer(root):
    staffroom(root, "sheets", "mini")
    sheet = (root / "sheets/mini/why.csv").read_text()
    assert sheet.count("Left blank.") == 3 and "it has files: answer" in sheet


def test_feedback_says_when_points_for_a_blank_are_for_work_elsewhere(root):
    ann = Tab(root, "Ann")
    for student, score in [("moved", "2"), ("doodle", "0")]:
        ann.open(student)
        ann.ask("save", mark=score)
    staffroom(root, "feedback")
    for student, said in [("moved", "for your work elsewhere"), ("doodle", "Left blank.")]:
        assert said in (root / f"feedback/{student}/mini/mini.html").read_text()
