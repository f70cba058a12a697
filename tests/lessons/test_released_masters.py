"""Instructors hold the released masters and banks, which must release after the upgrade step."""

import io
import shutil
import subprocess
import tarfile

import pytest
from support import REPOSITORY, load, staffroom, upgrade_masters

from staffroom.course.bank import read_bank
from staffroom.course.folder import Course

RELEASED = "01d582b"
_THIN = "right answers unlike the solution"


def sample(root, lesson, shared_hints):
    """The answers that today's bank lacks, and one for each hint that `lowrank` words.

    Today's own gate proves the rest. `shared_hints` holds those that have an answer already.
    """
    bank, todays = (read_bank(Course(folder), lesson) for folder in (root, REPOSITORY))
    cells = load(root / "source" / lesson / f"{lesson}.ipynb")["cells"]
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    first_right = next(answer for answer in bank if answer.right)
    for answer in bank:
        is_shared = answer.hint not in code and answer.hint not in shared_hints
        if is_shared:
            shared_hints.add(answer.hint)
        if is_shared or answer is first_right or answer not in todays:
            yield answer


def replace_bank(folder, answers):
    shutil.rmtree(folder)
    folder.mkdir()
    for answer in answers:
        header = "right: {0.title}" if answer.right else "wrong: {0.title}\n# hint: {0.hint}"
        with (folder / f"{answer.exercise}.py").open("a", encoding="utf-8") as file:
            file.write(f"# %% {header.format(answer)}\n{answer.source}\n\n\n")


@pytest.mark.slow
def test_they_pass_the_gate_with_a_sample_of_their_own_banks(tmp_path):
    command = ["git", "archive", RELEASED, "source", "answers", "course.toml", "nbgrader_config.py"]
    archive = subprocess.run(command, cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy of the project has no history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    upgrade_masters(tmp_path)
    lessons, shared_hints = sorted(path.name for path in tmp_path.glob("source/*")), set()
    for lesson in lessons:
        replace_bank(tmp_path / "answers" / lesson, list(sample(tmp_path, lesson, shared_hints)))
    # Only the lenient gate takes a thin bank. It must warn of nothing else.
    with (tmp_path / "course.toml").open("a", encoding="utf-8") as settings:
        settings.write("\n[gate]\n" + "".join(f'"{lesson}" = "lenient"\n' for lesson in lessons))

    said = staffroom(tmp_path, "release")
    assert said.count("released as") == len(lessons) == 14
    assert [line for line in said.splitlines() if "warning:" in line and _THIN not in line] == []
