"""The authoring guide's examples, followed as written."""

import re

from support import REPOSITORY, auto_scores, cell, hand_in, insert, load, notebook, save, staffroom

GUIDE = (REPOSITORY / "docs/authoring.md").read_text()
BLOCKS = dict(re.findall(r"<!-- (\S+) -->\n```python\n(.*?)```", GUIDE, re.DOTALL))
RECIPES = [name for name in BLOCKS if f"{name}-test" in BLOCKS]
SLIPS = {  # each recipe's wrong answer, and what that earns
    "total_variance": ("ddof=1", "ddof=0", 0),
    "heavy": (">", ">=", 0),
    "draw": ('"x", "y"', '"y", "x"', 0),
    "Centre": ("X - self.mean_", "X - X.mean(axis=0)", 0),
    "orbit": ("x = f(x)", "f(x)", 0),
    "root": ("raise ValueError", "raise TypeError", 0),
    "clip": ("values[values < 0] = 0", "return values.clip(0)", 0),
    "picks": ('["a", "c"]', '"A"', 1),
    "median": ("np.median(values)", "sorted(values)[len(values) // 2]", 1),
}


def test_the_examples_make_an_assignment_that_releases_and_grades(tmp_path):
    staffroom(tmp_path, "init", "mine", "--lesson", "02")
    root = tmp_path / "mine"
    assert [path.name for path in (root / "source").iterdir()] == ["02-pca-from-scratch"]
    cells = [cell(BLOCKS["setup"], name="setup", locked=True)]
    for name in RECIPES:
        test = cell(BLOCKS[f"{name}-test"], name=f"{name}-test", points=2)
        cells += [cell(BLOCKS[name], name=name, answer=True), test]
    cells += [
        cell(BLOCKS["student_id"], name="student_id", answer=True),
        cell(BLOCKS["norm-numbers"], name="norm-numbers", locked=True, tags=["raises-exception"]),
        cell(BLOCKS["norm"], name="norm", answer=True),
        cell(BLOCKS["norm-hidden"], name="norm-hidden", points=2),
    ]
    save(root / "source/mine/mine.ipynb", notebook(cells))
    (root / "answers/mine").mkdir()
    (root / "answers/mine/total_variance.py").write_text(BLOCKS["bank"])
    (root / "course.toml").write_text('[gate]\nmine = "lenient"')
    said = staffroom(root, "release", "mine")
    assert "20 points" in said and said.count("warning") == 1

    answers = {name: BLOCKS[name].replace(*SLIPS[name][:2]) for name in RECIPES}
    answers["student_id"] = 'student_id = "Ada"'
    answers["norm"] = "norm = (mine.first**2 + mine.second**2) ** 0.5"
    hand_in(root, "ada", answers, "mine")
    staffroom(root, "autograde")
    earned = {f"{name}-test": points for name, (*_, points) in SLIPS.items()}
    assert auto_scores(root) == {"ada": earned | {"norm-hidden": 2}}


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
