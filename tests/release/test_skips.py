"""`skip` and re-weighting, through `release` and the grader."""

import nbformat
import pytest
from lms.simulated import cli
from lms.week import exported, grade
from support import RIGHT, find, hand_in, load, mini_master, save

from staffroom.model.errors import Refused
from staffroom.model.master import LESSON_MARK
from staffroom.release import skips

MASTER, RELEASE = "source/mini/mini.ipynb", "release/mini/mini.ipynb"


def as_a_lesson():
    master = mini_master()
    master["metadata"][LESSON_MARK] = {"lesson": "mini"}
    for name, text in {
        "title": "# Mini\n\n**Points:** 10.",
        "centre-prompt": "Means first.\n\n### Exercise 1 (3 points)\n\nCentre it.",
        "total-prompt": "### Exercise 2 (3 points)\n\nAdd. As in exercise 1, use NumPy. Be brief.",
        "pick-prompt": "### Question 1 (2 points)\n\nWhich?",
        "end": "Exercise 2 was the hard one.",
    }.items():
        find(master, name)["source"] = text
    find(master, "total-prompt")["metadata"]["needs"] = {"As in … NumPy.": ["centre"]}
    for name in ("why-prompt", "why"):
        find(master, name)["metadata"]["tags"] = ["needs:centre"]
    return master


def test_a_skipped_exercise_goes_with_all_that_needs_it(course):
    master = as_a_lesson()
    find(master, "total-hidden")["metadata"]["nbgrader"]["points"] = 4.5
    save(course / MASTER, master)
    (course / "course.toml").write_text('[lessons.mini]\nskip = ["centre"]')
    assert "Skipped, with any that need them: centre, why." in cli(course, "release")
    texts = {cell["id"]: cell["source"] for cell in load(course / RELEASE)["cells"]}
    assert not texts.keys() & {"centre", "centre-visible", "centre-hidden", "why", "why-prompt"}
    assert texts["title"].endswith("**Points:** 7.5.")
    assert texts["centre-prompt"] == "Means first."
    assert texts["total-prompt"] == "### Exercise 1 (5.5 points)\n\nAdd. Be brief."
    assert texts["end"] == "Exercise 1 was the hard one."
    hand_in(course, "ada", {name: RIGHT[name] for name in ("total", "pick")})
    grade(course)
    assert exported(course) == exported(course, column="max_score") == {"ada": "7.5"}
    (course / "course.toml").write_text('[lessons.mini]\nskip = ["centre", "pick"]')
    assert "unreleased edits" in cli(course, "status")
    assert "skipping pick would take away" in cli(course, "release", fails=True)


@pytest.mark.parametrize(
    ("skip", "metadata", "fault"),
    [
        (["center"], {}, "Choose from: centre, total, pick, why"),
        (["centre", "total", "pick"], {}, "leaves no exercise"),
        (["centre"], {"tags": ["essential"]}, "cannot be skipped"),
        (["total"], {"needs": {"Not there …": ["total"]}}, "no longer in its text"),
        (["total"], {"needs": "total"}, "in its metadata like"),
    ],
)
def test_a_skip_that_cannot_be_made_is_refused(skip, metadata, fault):
    master = nbformat.from_dict(as_a_lesson())
    find(master, "centre").metadata.update(metadata)
    with pytest.raises(Refused) as refusal:
        skips.apply([master], skip)
    assert fault in refusal.value.faults[0]


@pytest.mark.parametrize(
    ("quotation", "left"),
    [
        ("One, …", "Three.\n\n1. a\n2. b\n\nEnd."),
        (", two", "One. More.\n\nThree.\n\n1. a\n2. b\n\nEnd."),
        ("More. … Three. …", "One, two.\n\n1. a\n2. b\n\nEnd."),
        ("1. a …", "One, two. More.\n\nThree.\n\n1. b\n\nEnd."),
    ],
)
def test_a_passage_leaves_no_gap(quotation, left):
    text = "One, two. More.\n\nThree.\n\n1. a\n2. b\n\nEnd."
    cell = nbformat.v4.new_markdown_cell(text, metadata={"needs": {quotation: ["x"]}})
    assert skips.without([cell], {"x"})[0].source == left


@pytest.mark.slow
def test_a_real_lesson_less_an_exercise_is_released_and_its_solution_gets_full_marks(tmp_path):
    name = "06-wine-and-iris"
    cli(tmp_path, "init", ".", "--lesson", name)
    with (tmp_path / "course.toml").open("a") as settings:
        settings.write('[lessons.06]\nskip = ["best_pair", "pair_answer", "scaling_answer"]\n')
    assert "(34 points" in cli(tmp_path, "release")
    work = load(tmp_path / "release" / name / f"{name}.ipynb")
    for cell in load(tmp_path / "source" / name / f"{name}.ipynb")["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            for own in (own for own in work["cells"] if own["id"] == cell["id"]):
                own["source"] = cell["source"]
    find(work, "student_id")["source"] = 'student_id = "ada"'
    save(tmp_path / "submitted/ada" / name / f"{name}.ipynb", work)
    grade(tmp_path)
    assert exported(tmp_path) == {"ada": "34"}
