"""Every lesson through the gate, and a simulated class through the grader."""

import pytest
from support import REPOSITORY

from staffroom.course.folder import Course
from tools import demo

QUICK = ["13-missing-and-corrupt", "14-kernels-and-networks"]
OTHERS = [name for name in Course(REPOSITORY).sources() if name not in QUICK]


@pytest.mark.parametrize("lessons", [QUICK, pytest.param(OTHERS, marks=pytest.mark.slow)])
def test_the_demo_passes_every_gate_and_gives_every_fair_result(tmp_path, capfd, lessons):
    with_quiz = lessons != QUICK
    demo.main(tmp_path / "demo", lessons, with_quiz)
    count = demo.STUDENTS * len(lessons)
    assert f"All {count} submissions got their fair result." in capfd.readouterr().out
    quizzed = demo.STUDENTS - demo.ON_PAPER if with_quiz else 0
    assert len(list(tmp_path.glob("demo/feedback/*/*/*.html"))) == count + quizzed
    for released in (f"release/{name}/{name}.ipynb" for name in lessons):
        assert (tmp_path / "demo" / released).read_bytes() == (REPOSITORY / released).read_bytes()


def test_the_demo_leaves_a_folder_that_is_not_its_own(tmp_path):
    (tmp_path / "gradebook.db").write_text("a real class")
    with pytest.raises(SystemExit, match="left alone"):
        demo.main(tmp_path, [])
    assert (tmp_path / "gradebook.db").read_text() == "a real class"
