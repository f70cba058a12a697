"""Our mends reach an edited lesson, and never at the cost of an edit or of a sound notebook."""

import json
import shutil
import zipfile

import hypothesis
import pytest
from hypothesis import strategies as st
from lms.simulated import cli
from support import cell, find, insert, load, mini_master, notebook, remove, save, write_mini

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.course.originals import lesson_files, read_original, record_original
from staffroom.upkeep.merging import merged

MASTER = "source/mini/mini.ipynb"


@pytest.fixture
def package(graded, tmp_path, monkeypatch):
    """The installed lessons, from which `graded` was made."""
    write_mini(root := tmp_path / "package")
    record_original(Course(graded), "mini", lesson_files(Course(root), "mini"))
    monkeypatch.setattr("staffroom.upkeep.update.shipped_course", lambda: Course(root))
    return root


def edit(root, **texts):
    document = load(root / MASTER)
    for name, (old, new) in texts.items():
        found = find(document, name.replace("_", "-"))
        assert old in found["source"]
        found["source"] = found["source"].replace(old, new)
    save(root / MASTER, document)


def test_init_records_what_it_copies(tmp_path):
    cli(tmp_path, "init", ".", "--lesson", "01")
    course, name = Course(tmp_path), "01-svd-by-hand"
    assert read_original(course, name) == lesson_files(course, name)
    assert "questions.py" in read_original(course, name)
    assert "up to date" in cli(tmp_path, "update")


def test_mends_arrive_and_edits_stand(graded, package):
    edit(
        package, title=("Centre", "Now centre"), end=("end", "close"), total_hidden=("5, 4", "6, 4")
    )
    (package / "source/mini/notes.txt").write_text("new")
    (package / "answers/mini/total.py").write_text(
        bank := "# mended\n" + (package / "answers/mini/total.py").read_text()
    )
    edit(graded, end=("end", "finish"))
    document = insert(load(graded / MASTER), "title", cell("Mine.", "markdown", "mine"))
    find(document, "total-hidden")["metadata"]["nbgrader"]["points"] = 5
    save(graded / MASTER, document)
    released = read_tree(graded / "release")
    said = cli(graded, "update")
    now = load(graded / MASTER)
    assert [each["id"] for each in now["cells"]] == [each["id"] for each in document["cells"]]
    assert "Now centre" in find(now, "title")["source"] and "finish" in find(now, "end")["source"]
    assert "6, 4" in find(now, "total-hidden")["source"]
    assert find(now, "total-hidden")["metadata"]["nbgrader"]["points"] == 5
    assert (graded / "answers/mini/total.py").read_text() == bank
    for line in (
        "-That is the finish",
        "+That is the close",
        "added: source/notes.txt",
        "5 will be",
    ):
        assert line in said
    assert read_tree(graded / "release") == released
    assert "up to date" in cli(graded, "update")


def test_a_mend_to_prose_regrades_nobody(graded, package):
    edit(package, title=("Centre", "Now centre"))
    said = cli(graded, "update")
    assert "changed: cell `title`" in said and "regraded" not in said


def test_edits_that_break_together_leave_the_lesson_as_it_was(graded, package):
    edit(package, centre=("centre", "center"), centre_visible=("centre", "center"))
    edit(package, centre_hidden=("centre", "center"))
    edit(graded, centre_visible=("3, 5]", "3.0, 5]"))
    before = read_tree(graded / "source"), read_tree(graded / "originals")
    assert "would not pass the gate" in cli(graded, "update", fails=True)
    assert (read_tree(graded / "source"), read_tree(graded / "originals")) == before


def test_a_lesson_with_no_recorded_copy_changes_only_when_replaced(graded, package):
    shutil.rmtree(graded / "originals")
    edit(graded, end=("end", "finish"))
    mine = (graded / MASTER).read_bytes()
    assert "--replace" in cli(graded, "update", fails=True)
    assert (graded / MASTER).read_bytes() == mine
    cli(graded, "update", "--replace")
    assert (graded / MASTER).read_bytes() == (package / MASTER).read_bytes()
    with zipfile.ZipFile(next(graded.glob("backups/mini-*.zip"))) as backup:
        assert backup.read("source/mini.ipynb") == mine
    edit(graded, end=("end", "finish"))
    assert "up to date" in cli(graded, "update", "--replace")


def files(document):
    return {"a.ipynb": json.dumps(document).encode()}


def test_running_saving_and_pasting_a_master_is_no_edit():
    theirs, ours = mini_master(), remove(mini_master(), "show")
    find(theirs, "show").update(execution_count=3, outputs=[])
    find(theirs, "show")["metadata"]["scrolled"] = True
    find(theirs, "pick")["id"] = "pasted"
    theirs["metadata"]["language_info"] = {"name": "python"}
    merge = merged(files(mini_master()), files(ours), files(theirs))
    assert (merge.changes, merge.conflicts, merge.edited) == (["removed: cell `show`"], [], False)


@pytest.mark.parametrize(
    ("theirs", "result", "conflicts"),
    [(b"a\r\nb\r\nc\r\nmine", b"A\nb\nc\nmine\n", 0), (b"mine\nb\nc\n", b"mine\nb\nc\n", 1)],
)
def test_templates_merge_by_lines(theirs, result, conflicts):
    merge = merged(*({"questions.py": each} for each in (b"a\nb\nc\n", b"A\nb\nc\n", theirs)))
    assert (merge.files["questions.py"], len(merge.conflicts)) == (result, conflicts)


TEXTS = st.dictionaries(st.sampled_from("abcde"), st.sampled_from("xyz"))


@hypothesis.settings(derandomize=True, max_examples=150, deadline=None)
@hypothesis.given(TEXTS, TEXTS, TEXTS)
def test_each_cell_is_theirs_if_they_changed_it_and_otherwise_ours(base, ours, theirs):
    versions = (
        files(notebook([cell(text, "markdown", name) for name, text in texts.items()]))
        for texts in (base, ours, theirs)
    )
    for name in theirs.keys() - base.keys():  # or it would be taken for a cut cell, pasted again
        hypothesis.assume(theirs[name] not in {base[lost] for lost in base.keys() - theirs.keys()})
    cells = json.loads(merged(*versions).files["a.ipynb"])["cells"]
    expected = {n: (ours if theirs.get(n) == base.get(n) else theirs).get(n) for n in "abcde"}
    assert sorted((each["id"], "".join(each["source"])) for each in cells) == [
        (name, text) for name, text in expected.items() if text
    ]
