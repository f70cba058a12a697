"""What `status` mentions unasked. It searches the files' bytes, since parsing them is too slow."""

import json
import re
from collections.abc import Iterator, Sequence

from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook.store import Database
from staffroom.model.master import Master
from staffroom.model.wording import some_names
from staffroom.results.similarity.identity import Classmates
from staffroom.results.similarity.solution import Likeness, too_alike, worked_texts

_PHRASE = re.compile(r"[ -~]{26}")
_TYPED_ID = re.compile(rb"""(?:"|\\n)student_id *= *(?:\\"|')?([\w@.+ -]+)""")
_MIN_PHRASES, _MAX_PHRASES, _MIN_LINE = 2, 8, 12


def _saved(text: str) -> bytes:
    return json.dumps(text)[1:-1].encode()


class _SolutionText:
    """Phrases of each model answer and lines of each solution, as a saved notebook has them."""

    def __init__(self, master: Master) -> None:
        released = "\n".join(c.released for notebook in master.notebooks for c in notebook.cells)
        self.prose: dict[str, list[bytes]] = {}
        self.code: dict[str, list[bytes]] = {}
        for cell, text in worked_texts(master):
            if cell.type != "code":
                phrases = [_saved(p) for p in _PHRASE.findall(text) if p not in released]
                self.prose[cell.grade_id] = phrases[:_MAX_PHRASES]
            elif re.search(r"^(def|class) ", text, re.MULTILINE):
                lines = [x for x in map(str.strip, text.split("\n")) if len(x) >= _MIN_LINE]
                if own := [x for x in lines if x.isascii() and x not in released]:
                    self.code[cell.grade_id] = list(map(_saved, own))

    def likeness(self, content: bytes) -> Likeness:
        prose = {
            place
            for place, phrases in self.prose.items()
            if sum(x in content for x in phrases) >= max(_MIN_PHRASES, len(phrases) / 2)
        }
        code = {place for place, lines in self.code.items() if all(x in content for x in lines)}
        return Likeness(prose, code, self.code.keys())


def worth_a_look(
    course: Course, db: Database, master: Master, students: Sequence[str]
) -> Iterator[str]:
    """Sentences on work that matches the worked solution, or carries a classmate's id."""
    name, solution = master.assignment, _SolutionText(master)
    submitters = course.submitters(name)
    classmates, likenesses, borrowed = Classmates(db, name, submitters), {}, []
    for student in sorted({*students} & {*submitters}):
        files = read_submission(course.submitted(student, name), course.limits).files
        content = b"".join(files[f] for f in files if ".ipynb" in f and "checkpoints/" not in f)
        likenesses[student] = solution.likeness(content)
        typed = (found.decode() for found in _TYPED_ID.findall(content))
        if owner := next(
            filter(None, (classmates.classmate_named(student, t) for t in typed)), None
        ):
            borrowed.append(f"{student} (that of {owner})")
    look = f"`staffroom similarity {name}` shows what to look at."
    if copies := too_alike(likenesses):
        yield f"Work that matches the worked solution: {some_names(copies)}. {look}"
    if borrowed:
        yield f"A classmate's student id is in the work of {some_names(borrowed)}. {look}"
