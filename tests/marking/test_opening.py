"""Handed-in files at the desk, and work that has nothing else."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl

import pytest
from desk_support import Tab
from support import RIGHT, cell, hand_in, notebook, query, staffroom

from staffroom.course.folder import Course
from staffroom.marking.desk import slow
from staffroom.marking.desk.opening import open_file
from staffroom.marking.desk.questions import handle
from staffroom.marking.desk.render import Frame
from staffroom.model.errors import StaffroomError

PDF = b"%PDF-1.4\n\0%%EOF\n"
SCRIPT = "<script>run()</script>"


def opened(tab, html):
    """Every file that this HTML links to, by the name that it shows."""
    links = re.findall(r'<a href="file\?([^"]*)"[^>]*>([^<]*)<', html)
    frame = Frame("/desk", "nonce", "xsrf", "")
    return {name: open_file(tab.desk, dict(parse_qsl(unescape(q))), frame) for q, name in links}


def test_every_file_opens_and_none_runs_or_names_its_student(graded):
    query(graded, "UPDATE student SET first_name = 'Ada', last_name = 'King' WHERE id = 'ada'")
    odd = cell("print(7)") | {"outputs": [{"data": {"image/png": 3, "text/html": [SCRIPT]}}, 1]}
    folder = graded / "submitted/ada/mini"
    for name, content in {
        "Ada_King_notes.pdf": PDF,
        "page.html": f"<p>My page</p>{SCRIPT}".encode(),
        "plot.svg": f'<svg><path d="M0 0"/>{SCRIPT}</svg>'.encode(),
        "README": f"By Ada King {SCRIPT}".encode(),
        "draft.ipynb": json.dumps(notebook([cell("My draft", "markdown"), odd])).encode(),
        "essay.docx": b"PK\0\0",
    }.items():
        (folder / name).write_bytes(content)
    (folder / "linked.txt").symlink_to(graded / "nbgrader_config.py")
    (folder / "masters").symlink_to(graded / "source")
    tab = Tab(graded, "Ann")
    files = opened(tab, tab.open("ada")["files"])
    assert files.pop("░░░░ notes.pdf")[:2] == ("application/pdf", PDF)
    assert files.pop("essay.docx").download
    shows = {"page.html": "My page", "plot.svg": "<path", "README": "By ░░░░"}
    shows |= {"draft.ipynb": "My draft", "mini.ipynb": "Why centre"}
    assert files.keys() == shows.keys()
    for name, text in shows.items():
        assert text in files[name].content.decode() and SCRIPT not in files[name].content.decode()
    asked = {"a": "mini", "of": handle("mini", "ada"), "f": "../../../gradebook.db"}
    with pytest.raises(StaffroomError, match="no longer in"):
        open_file(tab.desk, asked, None)


def test_answers_that_point_to_different_files_share_no_mark(course):
    for student in ("one", "two"):
        folder = hand_in(course, student, RIGHT | {"why": "See my PDF."}).parent
        (folder / "why.pdf").write_bytes(PDF + student.encode())
    staffroom(course, "autograde")
    shown = Tab(course, "Ann").open("one")
    assert shown["twins"] == 0 and "<iframe" in shown["files"]


def test_a_pdf_alone_is_marked_by_hand_and_exported(graded, command):
    (graded / "submitted/held/mini/mini.ipynb").unlink()
    (graded / "submitted/held/mini/work.pdf").write_bytes(PDF)
    command("autograde")
    tab = Tab(graded, "Ann")
    assert opened(tab, tab.page("held"))["work.pdf"].content == PDF
    slow.mark_by_hand(Course(graded), "mini", "held")
    tab.session |= {"queue": "student", "of": handle("mini", "held")}
    questions = []
    while "end" not in (shown := tab.ask("next")):
        assert "<iframe" in shown["files"] and f"{len(questions)} of 6" in shown["progress"]
        assert "grader saw" not in shown["answer"]
        questions.append(shown["question"])
        tab.ask("save", mark="1")
    assert len(questions) == 6 and "Every question of this work is marked" in shown["end"]
    assert "is still 6" in slow.regrade(Course(graded), "mini", "held", no_sandbox=False)["said"]
    assert "mini,held,,,,graded,6," in command("export")
    command("feedback", "--student", "held")
    page = (graded / "feedback/held/mini/mini.html").read_text()
    assert "<b>6</b>" in page and "Left blank" not in page

    (graded / "submitted/held/mini/work.pdf").write_bytes(PDF + b"revised")
    command("autograde")
    assert "mini,held,,,,held,," in command("export")
    slow.mark_by_hand(Course(graded), "mini", "held")
    assert "mini,held,,,,waiting,," in command("export")
    assert tab.ask("next")["mark"]["recheck"]
