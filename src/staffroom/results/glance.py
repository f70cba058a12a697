"""What `status` mentions unasked. It is noted when work is graded, so `status` opens nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from staffroom.gradebook.store import Database
from staffroom.model.master import Master
from staffroom.model.result import Glance, Result
from staffroom.model.standing import Standing
from staffroom.model.submission import Rules
from staffroom.model.wording import some_names
from staffroom.results.classmates import Classmates, typed_id
from staffroom.results.worked_solution import Likeness, too_alike, worked_texts

_PHRASE = re.compile(r"[ -~]{26}")
_MIN_PHRASES, _MAX_PHRASES, _MIN_LINE = 2, 8, 12


class _SolutionText:
    """Phrases of each model answer, and lines of each solution that defines something."""

    def __init__(self, master: Master) -> None:
        released = "\n".join(c.released for notebook in master.notebooks for c in notebook.cells)
        self.prose: dict[str, list[str]] = {}
        self.code: dict[str, list[str]] = {}
        for cell, text in worked_texts(master):
            if cell.type != "code":
                phrases = [phrase for phrase in _PHRASE.findall(text) if phrase not in released]
                self.prose[cell.grade_id] = phrases[:_MAX_PHRASES]
            elif re.search(r"^(def|class) ", text, re.MULTILINE):
                lines = [x for x in map(str.strip, text.split("\n")) if len(x) >= _MIN_LINE]
                if own := [line for line in lines if line not in released]:
                    self.code[cell.grade_id] = own


@lru_cache(maxsize=2)
def _solution_text(rules: Rules) -> _SolutionText:
    return _SolutionText(rules.master)


def glance_at(rules: Rules, result: Result) -> Glance:
    solution = _solution_text(rules)
    typed = "\n".join(graded.typed for graded in result.notebooks.values())
    prose = [
        place
        for place, phrases in solution.prose.items()
        if sum(phrase in typed for phrase in phrases) >= max(_MIN_PHRASES, len(phrases) / 2)
    ]
    code = [place for place, lines in solution.code.items() if all(x in typed for x in lines)]
    return Glance(typed_id(typed), prose, code)


def worth_a_look(db: Database, master: Master, standings: Sequence[Standing]) -> Iterator[str]:
    """Sentences on work that matches the worked solution, or carries a classmate's id."""
    name, functions = master.assignment, _SolutionText(master).code.keys()
    glances = {s.student.id: s.glance for s in standings if s.glance}
    classmates = Classmates(db, name, [standing.student.id for standing in standings])
    look = f"`staffroom similarity {name}` shows what to look at."
    likenesses = {
        student: Likeness(set(glance.prose), set(glance.code), functions)
        for student, glance in glances.items()
    }
    if copies := too_alike(likenesses):
        yield f"Work that matches the worked solution: {some_names(copies)}. {look}"
    borrowed = [
        f"{student} (that of {owner})"
        for student, glance in glances.items()
        if (owner := classmates.classmate_named(student, glance.student_id))
    ]
    if borrowed:
        yield f"A classmate's student id is in the work of {some_names(borrowed)}. {look}"
