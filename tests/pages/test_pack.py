"""Feedback goes back in a form that opens, and nobody gets another's page."""

import html
import io
import zipfile

import nbformat
import pytest
from lms.simulated import ADA, JUNIOR, LI, ZOE, cli, collect, zipped
from lms.week import CLASS, eight_points, grade, settings
from support import mark


def packed(course):
    said = cli(course, "pack", "mini")
    with zipfile.ZipFile(course / "mini-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, said


def text_of(content):
    notebook = nbformat.reads(content.decode(), 4)
    nbformat.validate(notebook)
    return html.unescape("".join(cell.source for cell in notebook.cells))


def test_canvas_gets_a_file_of_the_kind_that_it_will_call_it(course):
    own = eight_points(course)["mini.ipynb"]
    download = {
        "lovelaceada_101_801_mini.ipynb": own,
        "lovelaceada_101_802_sketch.png": "newer, but no page opens under its name",
        "smithjrsam_103_803_Work.ZIP": zipped({"mini.ipynb": own}),
        "liwei_105_804_mini.ipynb.txt": own,
    }
    collect(course, download, roster=CLASS)
    grade(course)
    mark(course, "ada", "why", 1)
    files, said = packed(course)
    assert "Ada Lovelace (ada)" in text_of(files.pop("lovelaceada_101_801_feedback.ipynb"))
    inner = zipfile.ZipFile(io.BytesIO(files.pop("smithjrsam_103_803_feedback.zip")))
    assert inner.read("mini-feedback.html") == (course / "feedback/sam/mini/mini.html").read_bytes()
    assert not files
    assert f"{LI.login}: left out: Canvas would call the page `mini.ipynb.txt`" in said


@pytest.mark.parametrize("groups", [None, "group,student\nBlue,ada\nBlue,sam"])
def test_a_canvas_group_that_is_graded_one_by_one_gets_one_page_that_is_nobodys(course, groups):
    late = '"2020-11-06 09:00"'
    settings(
        course, f'[handed_in.mini]\nada = {late}\nsam = {late}\n[extensions.mini]\nsam = "2 days"'
    )
    own = eight_points(course)["mini.ipynb"]
    stems = ["lovelaceada_LATE_101_801", "smithjrsam_103_801", "nunezortizzoe_102_802"]
    collect(course, {f"{stem}_mini.ipynb": own for stem in stems}, roster=CLASS, groups=groups)
    grade(course)
    files, said = packed(course)
    assert sorted(files) == [f"{stem}_feedback.ipynb" for stem in stems[::2]]
    page = text_of(files[f"{stems[0]}_feedback.ipynb"])
    assert "before any late penalty" in page
    assert not [
        word for word in (ADA.last, JUNIOR.last, "6.4", "day late", "extension") if word in page
    ]
    assert "feedback for 3" in said
    if not groups:
        mark(course, "sam", "why", 1)
        files, said = packed(course)
        assert ZOE.first in text_of(*files.values())
        assert "ada, sam: left out: Canvas shows a group one page, but their marks differ" in said
