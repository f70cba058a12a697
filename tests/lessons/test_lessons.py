"""Every lesson through the gate, and a simulated class through the grader."""

import pytest
from support import REPOSITORY

from tools import demo


def test_the_demo_passes_every_gate_and_gives_every_fair_result(tmp_path, capfd):
    demo.main(tmp_path / "demo", [])
    count = demo.STUDENTS * len(list(REPOSITORY.glob("source/*/*.ipynb")))
    assert f"All {count} submissions got their fair result." in capfd.readouterr().out
    assert len(list(tmp_path.glob("demo/feedback/*/*/*.html"))) == count
    for released in REPOSITORY.glob("release/*/*.ipynb"):
        copy = tmp_path / "demo" / released.relative_to(REPOSITORY)
        assert copy.read_bytes() == released.read_bytes()


def test_the_demo_leaves_a_folder_that_is_not_its_own(tmp_path):
    (tmp_path / "gradebook.db").write_text("a real class")
    with pytest.raises(SystemExit, match="left alone"):
        demo.main(tmp_path, [])
    assert (tmp_path / "gradebook.db").read_text() == "a real class"
