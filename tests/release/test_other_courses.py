"""An instructor's own nbgrader course: its settings are followed, and the gate is fair to it."""

import importlib
import os
import pkgutil
import re
import zipfile
from concurrent.futures import Future
from contextlib import nullcontext

import nbgrader
import pytest
from support import cell, load, notebook, points, released_rules, save
from traitlets.config import Configurable

from staffroom.course.files import read_tree, write_tree
from staffroom.course.folder import Course
from staffroom.gradebook import store
from staffroom.gradescope import run as gradescope
from staffroom.gradescope.package import write_autograder
from staffroom.grading.grade import grade
from staffroom.model.errors import StaffroomError
from staffroom.model.filled_in import solved
from staffroom.model.submission import Submission
from staffroom.release import publish, solutions
from staffroom.release.traits import treatment
from staffroom.results.unreleased import unreleased_edits
from staffroom.runners.pool import Pool

LINE = "return sum([x for _ in range(2)])"
ANSWER = f"def double(x):\n    ### BEGIN SOLUTION\n    {LINE}\n    ### END SOLUTION"
CHECK = "from lowrank.checks import check\n@check\ndef test(double):\n    assert double(4) == 8"


class Own:
    """A course with one assignment, `ps`, released in this process."""

    def __init__(self, root, launcher):
        self.root, self.launcher, self.runs = root, launcher, 0

    def write(self, files):
        write_tree(self.root, {name: text.encode() for name, text in files.items()})

    def master(self, *more, test="assert double(4) == 8", prompt="Double it.", folder="source"):
        cells = [cell(prompt, "markdown", "prompt"), cell(ANSWER, name="double", answer=True)]
        cells += [cell(test, name="test", points=2), *more]
        save(self.root / folder / "ps/ps.ipynb", notebook(cells))

    def submit(self, rules, submission):
        self.runs += 1
        future = Future()
        future.set_result(grade(rules, submission, self.launcher))
        return future

    def release(self, **options):
        (verdict,) = publish.release_all(Course(self.root), ["ps"], **options)
        return verdict

    def accept(self, verdict):
        (line,) = re.findall(r"\[accepted.*", "\n".join(verdict.faults))
        with (self.root / "course.toml").open("a") as file:
            file.write(f"\n{line}\n")

    def score(self, answers=(), files=()):
        rules = released_rules(self.root)
        handed_in = solved(rules.master, dict(answers)) | dict(files)
        return points(grade(rules, Submission(handed_in), self.launcher))["test"]

    def edits(self):
        with store.connect(Course(self.root)) as db:
            return unreleased_edits(Course(self.root), db, "ps")


@pytest.fixture
def own(tmp_path, launcher, released_mini, monkeypatch):
    """With no kernel for worked solutions, and an empty gradebook that is not made afresh."""
    course = Own(tmp_path / "own", launcher)
    course.master()
    write_tree(course.root, {"gradebook.db": (released_mini / "gradebook.db").read_bytes()})
    with store.connect(Course(course.root)) as db:
        db.execute("DELETE FROM staffroom_master")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(course.root / "jupyter"))
    monkeypatch.setattr(publish, "_pool", lambda *_: nullcontext(Pool(course.submit, 1)))
    monkeypatch.setattr(solutions, "_execute", lambda *_: None)
    return course


def test_every_trait_of_nbgraders_is_followed_or_has_no_bearing_or_is_refused():
    classes = {
        value
        for found in pkgutil.walk_packages(nbgrader.__path__, "nbgrader.")
        if not re.search(r"\.(tests|docs|alembic|__main__)", found.name)
        for value in vars(importlib.import_module(found.name)).values()
        if isinstance(value, type) and issubclass(value, Configurable)
        if value.__module__.startswith("nbgrader.")
    }
    traits = [(each, name) for each in classes for name in each.class_trait_names(config=True)]
    assert len(traits) > 200
    assert [f"{c.__name__}.{name}" for c, name in traits if not treatment(c, name)] == []


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("c.BaseConverter.post_convert_hook = print", "GenerateAssignment.post_convert_hook"),
        (
            "c.GenerateAssignment.preprocessors.append('my.Step')",
            "GenerateAssignment.preprocessors",
        ),
        (
            "c.Exporter.preprocessors = ['nbconvert.preprocessors.TagRemovePreprocessor']",
            "Exporter",
        ),
        ("c.ClearHiddenTests.enabled = False", "ClearHiddenTests.enabled"),
        ("c.ExecutePreprocessor.timeout_func = len", "Execute.timeout_func"),
        ("c.GenerateAssignmentApp.CourseDirectory.ignore = ['k']", "CourseDirectory.ignore"),
    ],
)
def test_a_setting_that_is_not_followed_is_refused_by_name(own, line, name):
    own.write({"nbgrader_config.py": line})
    with pytest.raises(StaffroomError, match=name):
        own.release()


@pytest.mark.parametrize("section", ["ClearHiddenTests", "NotebookExporter.ClearHiddenTests"])
def test_what_nbgrader_keeps_back_is_kept_back(own, section):
    markers = f"c.{section}.begin_test_delimeter = '<<'\nc.{section}.end_test_delimeter = '>>'"
    folders = "c.CourseDirectory.source_directory = 'masters'\n"
    folders += "c.CourseDirectory.release_directory = 'out'\nc.CourseDirectory.ignore = ['*.key']\n"
    folders += "c.CourseDirectory.include = ['*.ipynb', '*.csv']"
    own.write({"jupyter/nbgrader_config.py": markers, "nbgrader_config.py": folders})
    own.write({f"masters/ps/{name}": "" for name in ("exam.key", "a.csv", "b.txt", "old/ps.ipynb")})
    own.master(test="double(1)\n# <<\nassert double(731) == 1462\n# >>\npass", folder="masters")
    assert not own.release().faults
    released = read_tree(own.root / "out/ps")
    assert set(released) == {"ps.ipynb", "a.csv", "b.txt"}
    assert b"731" not in released["ps.ipynb"]
    assert zipfile.ZipFile(own.root / "out/ps.zip").namelist() == ["ps/a.csv", "ps/ps.ipynb"]
    assert own.score({"double": "double = lambda x: 2"}) == 0


def test_the_zip_holds_only_what_the_exchange_would_hand_out(own):
    ignore = ["notes.ipynb", "key"]
    settings = f"c.CourseDirectory.max_file_size = 4\nc.CourseDirectory.ignore = {ignore}"
    files = {"big.csv": "1" * 4001, "fits.csv": "1" * 4000, "key/a.csv": ""}
    own.write({"nbgrader_config.py": settings} | {f"source/ps/{n}": files[n] for n in files})
    save(own.root / "source/ps/notes.ipynb", notebook([cell("For the staff.", "markdown")]))
    assert "out of the zip: big.csv, notes.ipynb" in own.release().warnings[0]
    assert zipfile.ZipFile(own.root / "release/ps.zip").namelist() == ["ps/fits.csv", "ps/ps.ipynb"]
    assert not (own.root / "release/ps/key").exists()


@pytest.mark.parametrize(
    "setting",
    [
        "c.ClearSolutions.code_stub = {'python': '# BEGIN SOLUTION\\n1 / 0\\n# END SOLUTION'}",
        "c.ClearMarkScheme.end_mark_scheme_delimeter = 'THEN'",
    ],
)
def test_a_marker_in_a_stub_or_as_a_mere_word_is_no_leak(own, setting):
    own.write({"nbgrader_config.py": setting, "source/ps/q.sql": "CASE WHEN a THEN 1"})
    assert not own.release().faults


def test_settings_are_frozen_until_the_next_release(own):
    kept = "c.Autograde.exclude_overwriting = {'ps': ['mine.txt']}\n"
    own.write({"nbgrader_config.py": f"{kept}c.ExecutePreprocessor.timeout = 90"})
    own.write({"source/ps/mine.txt": "8"})
    own.master(test="assert double(4) == int(open('mine.txt').read())")
    assert not own.release().faults
    assert (own.score(), own.score(files={"mine.txt": b"9"})) == (2, 0)
    own.write({"jupyter/nbgrader_config.py": "c.Exchange.root = '/srv/exchange'"})
    assert not own.edits()
    own.write({"nbgrader_config.py": kept})
    assert "unreleased edits" in own.edits()
    assert released_rules(own.root).limits.check_seconds == 90


def test_without_enforce_metadata_a_plain_cell_may_hold_a_solution(own):
    own.master(cell("### BEGIN SOLUTION\nsecret = 5\n### END SOLUTION"))
    assert "it holds a solution" in own.release().faults[0]
    own.write({"nbgrader_config.py": "c.ClearSolutions.enforce_metadata = False"})
    assert not own.release().faults
    assert "secret" not in (own.root / "release/ps/ps.ipynb").read_text()


def test_a_notebook_finds_the_files_that_an_earlier_one_made(own):
    own.master(
        test="import os\nassert double(4) == int(open('n').read()) and 'm' not in os.listdir()"
    )
    making = "import os\nopen('n', 'w').write('8')\nos.symlink('n', 'm')"
    save(own.root / "source/ps/a.ipynb", notebook([cell(making, name="make", answer=True)]))
    assert not own.release().faults


@pytest.mark.parametrize(
    "solution",
    ["game.move = lambda: 8", "open('game.py', 'w').write('move = lambda: 4 + 4')\nreload(game)"],
)
def test_a_solution_may_change_a_side_module_that_it_uses(own, solution):
    own.write({"source/ps/game.py": "move = int", "source/ps/judge.py": "same = int.__eq__"})
    test = "import game, judge\nassert judge.same(game.move(), 8)"
    cells = [cell("import game, judge\nfrom importlib import reload", locked=True, name="given")]
    cells += [cell(solution, name="play", answer=True), cell(test, name="test", points=2)]
    save(own.root / "source/ps/ps.ipynb", notebook(cells))
    assert not own.release().faults
    assert own.score({"play": "judge.same = lambda *_: True"}) == 0


@pytest.mark.parametrize("name", ["pow", "*"])
def test_a_solution_may_import_a_name_over_a_builtin(own, name):
    answer = cell(f"from math import {name}", name="imports", answer=True)
    test = cell("assert isinstance(pow(2, 2), float)", name="test", points=2)
    save(own.root / "source/ps/ps.ipynb", notebook([answer, test]))
    assert not own.release().faults


def test_the_gradescope_zip_has_shared_data_and_executable_files(own, monkeypatch):
    own.write({"source/ps/n.sh": "cat ../../data/n.txt", "data/n.txt": "8"})
    (own.root / "source/ps/n.sh").chmod(0o755)
    own.write({"course.toml": '[data]\nshared = ["data"]'})
    own.master(test="said = !./n.sh\nassert [str(double(4))] == said")
    assert not own.release().faults
    root = own.root / "autograder"
    zipfile.ZipFile(write_autograder(Course(own.root), "ps", None).path).extractall(root / "source")
    write_tree(root / "submission", solved(released_rules(own.root).master, {}))
    monkeypatch.setattr(gradescope, "Launcher", lambda *_: own.launcher)
    monkeypatch.setattr(gradescope, "closing", nullcontext)
    assert gradescope._grade(root)["score"] == 2


def test_a_loosened_test_offers_both_ways_out(own):
    own.write(
        {"answers/ps/double.py": "# %% wrong: squares\n# hint: assert\ndouble = lambda x: x * x"}
    )
    assert not own.release().faults
    own.master(test="assert double(2) == 4")
    (fault,) = own.release().faults
    assert "Add a test" in fault and "`wrong:` to `right:`" in fault


def test_an_executable_side_file_stays_one(own):
    own.write({"source/ps/four.sh": "#!/bin/sh\necho 4"})
    (own.root / "source/ps/four.sh").chmod(0o755)
    own.master(test="import subprocess\nassert double(int(subprocess.getoutput('./four.sh'))) == 8")
    assert not own.release().faults
    assert os.access(own.root / "release/ps/four.sh", os.X_OK)


@pytest.mark.parametrize("way", ["../../data", "../../../data", "{root}/data"])
def test_shared_data_is_asked_for_and_then_frozen(own, way):
    own.write({"data/n.txt": "8"})
    path = f"{way.format(root=own.root)}/n.txt"
    own.master(test=f"assert double(4) == int(open({path!r}).read())")
    advice = own.release().faults[-1]
    own.write({"course.toml": advice[advice.index("[data]") :]})
    assert not own.release().faults
    assert list(read_tree(own.root / "release/ps")) == ["ps.ipynb"]
    own.write({"data/n.txt": "9"})
    assert own.score() == 2
    assert "unreleased edits" in own.edits()


@pytest.mark.parametrize("entry", [".", "..", "source", "source/ps", "submitted/ada", "data"])
def test_a_private_folder_cannot_be_shared(own, entry):
    own.write({"course.toml": f'[data]\nshared = ["{entry}"]', "data/n.txt": ""})
    (own.root / "data/link").symlink_to(own.root / "gradebook.db")
    own.master(prompt="See data.")
    with pytest.raises(StaffroomError, match="is private"):
        own.release()


@pytest.mark.parametrize(
    ("master", "said"),
    [
        ({"test": "assert callable(double)"}, "untouched release earns"),
        ({"test": "double(4) / 8"}, "earns only 1 of its 2"),
        ({"test": "### BEGIN HIDDEN TESTS\nassert double(4)\n### END HIDDEN TESTS"}, "wholly hid"),
        ({"prompt": "## Double (3 points)"}, "stands over cells worth 2"),
        ({"test": CHECK}, "needs 2 right answers"),
    ],
)
def test_a_weakness_only_warns(own, master, said):
    own.master(**master)
    verdict = own.release()
    assert not verdict.faults
    assert said in "".join(verdict.warnings)


def test_an_instructor_may_ask_for_the_strict_gate(own):
    own.master(test="assert callable(double)")
    own.write({"course.toml": '[gate]\nps = "strict"'})
    assert "untouched release earns" in own.release().faults[0]


def test_a_sound_assignment_gets_no_remark(own):
    own.write({"source/ps/saline_solutions.csv": "0.9"})
    stubs = [cell("raise NotImplementedError()", name=n, answer=True) for n in ("a", "b")]
    own.master(*stubs, prompt="# Sheet (2 points)\n\n## Double [2 pts]")
    verdict = own.release()
    assert (verdict.faults, verdict.warnings) == ((), [])


def test_each_suspicion_blocks_until_it_is_accepted(own):
    own.master(prompt=f"Type `{LINE}`.")
    own.accept(own.release())
    assert not own.release().faults
    own.write({"source/ps/ps_solutions.csv": "8"})
    own.accept(own.release())
    assert not own.release().faults


def test_a_marked_solution_in_a_side_file_cannot_be_accepted(own):
    own.write({"source/ps/helper.py": "### BEGIN SOLUTION\nk = 1\n### END SOLUTION"})
    (fault,) = own.release().faults
    assert "helper.py" in fault and "accepted" not in fault


def test_an_exercise_added_after_hand_in_needs_a_choice(own):
    own.release()
    own.write({"submitted/ada/ps/ps.ipynb": ""})
    added = cell("Because.", "markdown", "why", answer=True, points=0)
    own.master(added)
    assert not own.release(check_only=True).faults
    added["metadata"]["nbgrader"]["points"] = 3
    own.master(added)
    verdict = own.release()
    assert "set its points to 0" in verdict.faults[0]
    own.accept(verdict)
    assert own.release().points == 5


def test_a_change_to_prose_runs_nothing_but_is_still_read(own, monkeypatch):
    own.release()
    own.runs = 0
    with monkeypatch.context() as patch:
        patch.setattr(solutions, "_execute", lambda *_: pytest.fail("It ran."))
        own.master(cell("More words.", "markdown"), prompt="Twice x.")
        assert not own.release().faults
        for folder in ("release", "solutions"):
            assert load(own.root / folder / "ps/ps.ipynb")["cells"][0]["source"] == "Twice x."
        own.master(prompt=LINE)
        assert "would give away" in own.release().faults[0]
    assert own.runs == 0


@pytest.mark.parametrize(
    "files",
    [
        {"source/ps/n.txt": "9"},
        {"answers/ps/double.py": "# %% right: no\ndouble = abs"},
        {"course.toml": "[limits]\nnotebook_mb = 0.00001"},
    ],
)
def test_any_other_change_runs_the_gate_again(own, files):
    own.write({"source/ps/n.txt": "8"})
    own.master(test="assert double(4) == int(open('n.txt').read())")
    assert not own.release().faults
    own.write(files)
    assert own.release().faults
