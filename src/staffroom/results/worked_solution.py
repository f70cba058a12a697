"""Tell work that matches the worked solution from work that is merely right."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from staffroom.model.master import Cell, Master
from staffroom.release.markers import Markers

_FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
MIN_SOLUTIONS = 3
FALSE_ALARMS = 0.002  # expected in a class of independent students


@dataclass(frozen=True)
class Likeness:
    """One student's exercises: those that are as in the solution, and all that could have been."""

    prose: Set[str]
    code: Set[str]
    answered: Set[str]


def worked_texts(master: Master) -> Iterator[tuple[Cell, str]]:
    """Each answer's solution. A model answer's formulas are left out: right ones are alike."""
    markers = Markers.of(master)
    for notebook in master.notebooks:
        for cell in notebook.with_role("answer"):
            stretches = markers.split(markers.without(cell.source, "mark scheme"), "solution")
            text = "\n".join(text for _, text in stretches)
            yield cell, text if cell.type == "code" else _FORMULA.sub("…", text)


def too_alike(likenesses: Mapping[str, Likeness]) -> list[str]:
    """Who has a model answer's words, or more of the solution's code than chance gives anyone."""
    same = Counter(place for own in likenesses.values() for place in own.code)
    answered = Counter(place for own in likenesses.values() for place in own.answered)

    def chance(own: Likeness) -> float:
        """Of matching this many, at the rates at which classmates do."""
        counts = [1.0]
        for place in own.answered:
            rate = (same[place] - (place in own.code) + 1) / (answered[place] + 1)
            steps = zip([*counts, 0.0], [0.0, *counts], strict=True)
            counts = [(1 - rate) * stay + rate * rise for stay, rise in steps]
        return sum(counts[len(own.code) :])

    return [
        student
        for student, own in likenesses.items()
        if own.prose
        or (len(own.code) >= MIN_SOLUTIONS and chance(own) * len(likenesses) < FALSE_ALARMS)
    ]
