"""Every lesson, less each one of its exercises, must still be whole. No notebook is run."""

import copy
import re
from collections import Counter

import nbformat
import pytest
from support import REPOSITORY

from staffroom.analysis import pycode
from staffroom.course import needs
from staffroom.course.bank import read_bank
from staffroom.course.folder import Course
from staffroom.model.master import Master
from staffroom.release import skips
from staffroom.release.gate import MIN_RIGHT, MIN_WRONG
from staffroom.release.numbering import write_numbers, write_points

COURSE = Course(REPOSITORY)
NUMBERED = re.compile(r"^#+ ((?:Exercise|Question) \d+)|^## (\d+)\. ", re.MULTILINE)
REFERENCE = re.compile(r"(?<!# )\b(exercise|question|section|part) (\d+)\b", re.IGNORECASE)


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def headings(notebook):
    return {(own or f"section {n}").lower() for own, n in NUMBERED.findall(prose(notebook))}


def undefined(notebook):
    defined, missing = set(), set()
    for source in (cell.source for cell in notebook.cells if cell.cell_type == "code"):
        awaited = re.findall(r'"(\w+)"', " ".join(re.findall(r"needs\((.*)\)", source)))
        defined |= pycode.names(source).binds
        missing |= {*pycode.names(source).reads, *pycode.asked_for(source), *awaited} - defined
    return missing


def points(notebook):
    return sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in notebook.cells)


def faults(whole, left, skipped, bank):
    yield from (f"`{name}` is undefined" for name in undefined(left) - undefined(whole))
    text = re.sub(r"\*\*Not allowed:\*\*.*?\.(?= |$)", "", prose(left), flags=re.MULTILINE)
    for name in {*skipped["exercises"], *(name for name in skipped["names"] if "_" in name)}:
        if re.search(rf"`{name}[`(]", text):
            yield f"the text names `{name}`"
    for kind, number in REFERENCE.findall(text):
        if f"{kind.lower().replace('part', 'section')} {number}" in headings(whole) - headings(
            left
        ):
            yield f"the text refers to {kind} {number}"
    if empty := re.search(r"^(##+) .*\s+(\*About .*\s+)?(?!\1#)##+ ", text, re.MULTILINE):
        yield f"nothing is under {empty[0]!r}"
    predictions = [prose(each).count("**Predict") for each in (whole, left)]
    answers = [prose(each).count("Check your prediction") for each in (whole, left)]
    if answers[1] - predictions[1] > max(0, answers[0] - predictions[0]):
        yield "an answer is left without its prediction"
    write_numbers(left.cells)
    write_points(left.cells)
    for kind, count in Counter(heading.split()[0] for heading in headings(left)).items():
        if not {f"{kind} {number + 1}" for number in range(count)} <= headings(left):
            yield f"the {kind}s are misnumbered"
    rank = "###" if "### Exercise" in prose(whole) else "##"
    said = re.findall(rf"^{rank} .*\((\d+) points?\)", prose(left), re.MULTILINE)
    if sum(map(int, said)) != points(left) or f"**Points:** {points(left)}" not in prose(left):
        yield "the points do not add up"
    kept = skips.bank_without(bank, Master("", [], {skips.SKIPPED: skipped}))
    before, after = (Counter((a.exercise, a.right) for a in each) for each in (bank, kept))
    for (exercise, right), count in before.items():
        least = min(count, MIN_RIGHT if right else MIN_WRONG)
        if exercise not in skipped["exercises"] and after[exercise, right] < least:
            yield f"the bank of `{exercise}` is too small"


@pytest.mark.parametrize("lesson", COURSE.sources())
def test_what_is_left_without_any_one_exercise_is_whole(lesson):
    whole, bank = nbformat.read(COURSE.masters(lesson)[0], 4), read_bank(COURSE, lesson)
    found, cells = [], needs.exercises(whole.cells)
    for exercise in needs.scored(whole.cells):
        if needs.ESSENTIAL not in whole.cells[cells[exercise][0]].metadata.get("tags", ()):
            left = copy.deepcopy(whole)
            skipped = skips.apply([left], [exercise])[skips.SKIPPED]
            found += (f"without {exercise}, {each}" for each in faults(whole, left, skipped, bank))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("lesson", COURSE.sources())
def test_a_masters_own_numbers_points_and_tags_are_right(lesson):
    master = nbformat.read(COURSE.masters(lesson)[0], 4)
    for cell in master.cells:
        passages = cell.metadata.get(skips.PASSAGES, {})
        tags = [tag for tag in cell.metadata.get("tags", ()) if tag.startswith(needs.TAG)]
        named = {tag.removeprefix(needs.TAG) for tag in tags}.union(*passages.values())
        assert named <= needs.exercises(master.cells).keys()
        assert [each for each in passages if not skips.quoted(cell.source, each)] == []
    typed = prose(master)
    write_numbers(master.cells)
    write_points(master.cells)
    assert prose(master) == typed
