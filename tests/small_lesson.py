"""`mini` with all that a real lesson's page has: headings, figures, a widget, personal numbers."""

from support import RIGHT, cell, find, mini_master, remove

SET_UP = """# @title Set-up
import numpy as np

from lowrank import plots, widgets
from lowrank.checks import cases, check, expect, needs"""
NUMBERS = """# @title Your numbers: run this cell
from lowrank.checks import personal

course_seed = "default"


@personal.question(course_seed, "n = {n}")
def drawn(draw):
    return {"n": draw.integer(100, 10**6)}


mine = drawn.show(student_id)"""
CHECK_HALF = """
@check(says="is recorded")
def test_half(half, student_id):
    drawn(student_id)
    expect.number(half, "your answer")
### BEGIN HIDDEN TESTS
@check
def test_half_hidden(half, student_id):
    n = drawn(student_id).n
    personal.expect_rounded(expect.number(half, "it"), n / 2, {"Halve it.": n})
### END HIDDEN TESTS
"""
WIDGET = """needs("centre", "total")


def draw(k):
    fig, ax = plots.figure(size=(1, 1))
    ax.axis("off")
    heights.append([k, float(total(centre(k * sample)) + 0 * max(centred.shape))])
    return fig


heights = []
widgets.explore(draw, "A bar.", k=widgets.Slider("k", range(1, 5), 1))"""
ANSWERS = RIGHT | {"student_id": 'student_id = "ada"', "half": "half = 14.5"}


def _solution(name, code):
    return cell(f"### BEGIN SOLUTION\n{name} = {code}\n### END SOLUTION", name=name, answer=True)


def _demo(name, source):
    return cell(source, name=name, tags=["demo", "raises-exception"])


def master():
    document = mini_master()
    find(document, "setup")["source"] = SET_UP
    for name, heading in {
        "centre": "Exercise 1: `centre`",
        "total": "Exercise 2: `total`",
        "pick": "Question 1",
        "why": "Question 3",
    }.items():
        prompt = find(document, f"{name}-prompt")
        prompt["source"] = f"### {heading} (2 points)\n\n{prompt['source']}"
    additions = {
        "setup": [_solution("student_id", '"worked-example"')],
        "centre-hidden": [
            _demo("show-centred", 'needs("centre")\ncentred = centre(sample)\ncentred.max()')
        ],
        "total-hidden": [_demo("show-widget", WIDGET)],
    }
    # Apart from the hidden keys, so that the grader scores what these visible checks say.
    for name, source in (("pick", find(document, "pick-hidden")["source"]), ("half", CHECK_HALF)):
        visible, marker, hidden = source.partition("### BEGIN HIDDEN TESTS")
        additions[name] = [
            cell(visible, name=f"{name}-visible", points=1),
            cell(f"# Hidden.\n{marker}{hidden}", name=f"{name}-hidden", points=1),
        ]
    remove(document, "pick-hidden")
    additions["pick"] += [
        cell("### Question 2 (2 points)\n\nHalve your number.", "markdown", "half-prompt"),
        cell(NUMBERS, name="numbers", locked=True, tags=["raises-exception"]),
        _solution("half", "mine.n / 2"),
        *additions.pop("half"),
    ]
    document["cells"] = [
        each for kept in document["cells"] for each in (kept, *additions.get(kept["id"], ()))
    ]
    return document
