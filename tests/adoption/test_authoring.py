"""The authoring guide's own example, followed as written."""

import re

from support import REPOSITORY, auto_scores, cell, hand_in, insert, load, notebook, save, staffroom

GUIDE = (REPOSITORY / "docs/authoring.md").read_text()
BLOCKS = dict(re.findall(r"<!-- (\S+) -->\n```python\n(.*?)```", GUIDE, re.DOTALL))


def test_the_example_makes_a_lesson_that_releases_and_grades(tmp_path):
    staffroom(tmp_path, "init", "mine", "--lesson", "02")
    root = tmp_path / "mine"
    assert [path.name for path in (root / "source").iterdir()] == ["02-pca-from-scratch"]
    cells = [
        cell(BLOCKS["setup"], name="setup", locked=True),
        cell(BLOCKS["total_variance"], name="total_variance", answer=True),
        cell(BLOCKS["total_variance-visible"], name="total_variance-visible", points=1),
        cell(BLOCKS["total_variance-hidden"], name="total_variance-hidden", points=2),
        cell(BLOCKS["student_id"], name="student_id", answer=True),
        cell(BLOCKS["norm-numbers"], name="norm-numbers", locked=True, tags=["raises-exception"]),
        cell(BLOCKS["norm"], name="norm", answer=True),
        cell(BLOCKS["norm-hidden"], name="norm-hidden", points=2),
    ]
    save(root / "source/10-mine/10-mine.ipynb", notebook(cells))
    (root / "answers/10-mine").mkdir()
    (root / "answers/10-mine/total_variance.py").write_text(BLOCKS["bank"])
    assert "5 points" in staffroom(root, "release", "10")

    uncentred = "def total_variance(X):\n    return (X**2).sum() / (len(X) - 1)"
    norm = "norm = (mine.first**2 + mine.second**2) ** 0.5"
    answers = {"total_variance": uncentred, "student_id": 'student_id = "Ada"', "norm": norm}
    hand_in(root, "ada", answers, "10-mine")
    staffroom(root, "autograde")
    assert auto_scores(root) == {
        "ada": {"total_variance-visible": 1, "total_variance-hidden": 0, "norm-hidden": 2}
    }


def test_init_never_overwrites_an_instructors_work(tmp_path):
    staffroom(tmp_path, "init", ".", "--lesson", "02")
    path = tmp_path / "source/02-pca-from-scratch/02-pca-from-scratch.ipynb"
    edited = save(path, insert(load(path), "setup", "mine = 1")).read_bytes()
    (tmp_path / "course.toml").write_text("# mine")
    assert "exists and differs" in staffroom(tmp_path, "init", ".", fails=True)
    staffroom(tmp_path, "init", ".", "--lesson", "03")
    assert path.read_bytes() == edited
    assert (tmp_path / "course.toml").read_text() == "# mine"
    assert (tmp_path / "answers/03-mnist-reconstruction").is_dir()
