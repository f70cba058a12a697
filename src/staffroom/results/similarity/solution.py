"""Tell work that matches the worked solution from work that is merely right."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np

from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.model.master import Cell, Master
from staffroom.release.markers import Markers

MIN_SOLUTIONS = 3
FALSE_ALARMS = 0.002  # expected in a class of independent students
_PHRASE = re.compile(r"(?:\b[A-Za-z]+,? ){4}[A-Za-z]+\b")
_MIN_PHRASES, _MIN_LINE = 2, 12


@dataclass(frozen=True)
class Likeness:
    """One student's exercises: those that are as in the solution, and all that could have been."""

    prose: Set[str]
    code: Set[str]
    answered: Set[str]


def worked_texts(master: Master) -> list[tuple[Cell, str]]:
    markers = Markers.of(master)
    return [
        (
            cell,
            "\n".join(
                text
                for _, text in markers.split(
                    markers.without(cell.source, "mark scheme"), "solution"
                )
            ),
        )
        for notebook in master.notebooks
        for cell in notebook.with_role("answer")
    ]


def too_alike(likenesses: Mapping[str, Likeness]) -> list[str]:
    """Who has a model answer's words, or more of the solution's code than chance gives anyone."""
    same = Counter(place for own in likenesses.values() for place in own.code)
    answered = Counter(place for own in likenesses.values() for place in own.answered)

    def chance(own: Likeness) -> float:
        """Of matching this many, at the rates at which classmates do."""
        counts = np.ones(1)
        for place in own.answered:
            rate = (same[place] - (place in own.code) + 1) / (answered[place] + 1)
            counts = np.convolve(counts, [1 - rate, rate])
        return float(counts[len(own.code) :].sum())

    return [
        student
        for student, own in likenesses.items()
        if own.prose
        or (len(own.code) >= MIN_SOLUTIONS and chance(own) * len(likenesses) < FALSE_ALARMS)
    ]


def verbatim_copies(course: Course, master: Master, students: Sequence[str]) -> list[str]:
    """A look that is quick enough for `status`: the solution's own lines, in the files' bytes."""
    released = "\n".join(cell.released for notebook in master.notebooks for cell in notebook.cells)
    prose, code = {}, {}
    for cell, text in worked_texts(master):
        if cell.type != "code":
            phrases = [p.encode() for p in _PHRASE.findall(text) if p not in released][:6]
            prose |= {cell.grade_id: phrases} if len(phrases) >= _MIN_PHRASES else {}
        elif re.search(r"^(def|class) ", text, re.MULTILINE):
            lines = [x for x in map(str.strip, text.split("\n")) if len(x) >= _MIN_LINE]
            own = [json.dumps(x)[1:-1].encode() for x in lines if x.isascii() and x not in released]
            code |= {cell.grade_id: own} if own else {}
    likenesses = {}
    for student in students:
        files = read_submission(course.submitted(student, master.assignment), course.limits).files
        content = b"".join(files[name] for name in files if ".ipynb" in name)
        likenesses[student] = Likeness(
            {
                p
                for p, own in prose.items()
                if sum(x in content for x in own) >= max(_MIN_PHRASES, len(own) / 2)
            },
            {place for place, lines in code.items() if all(line in content for line in lines)},
            code.keys(),
        )
    return too_alike(likenesses)
