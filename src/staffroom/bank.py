"""answers/<assignment>/: other right answers, and wrong ones with the hint that each must get."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from staffroom.course import Course
from staffroom.errors import Refused
from staffroom.master import Master, Notebook

HEADER = re.compile(r"^# ?%%(.*)$", re.MULTILINE)
_TITLE = re.compile(r"\s*(right|wrong)\b[:\s]*(.*?)\s*", re.IGNORECASE)
_HINT = re.compile(r"^#\s*hint\s*:\s*(.*?)\s*$\n?", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    exercise: str
    right: bool
    title: str
    hint: str
    source: str


def read_bank(course: Course, assignment: str) -> list[Answer]:
    """A file is named for its answer cell. Its opening lines are put before each answer."""
    answers = []
    for path in sorted(course.answers(assignment).glob("*.py")):
        where = f"answers/{assignment}/{path.name}"
        try:
            shared, *parts = HEADER.split(path.read_text("utf-8-sig"))
        except UnicodeError as error:
            raise Refused([f"{where} is not UTF-8 text. Save it as that."]) from error
        for header, body in zip(parts[::2], parts[1::2], strict=True):
            title, hint = _TITLE.fullmatch(header), _HINT.search(body)
            if not title:
                raise Refused([f"{where}: `# %%{header}` must say `right:` or `wrong:`."])
            right = title[1].lower() == "right"
            if not right and not (hint and hint[1]):
                raise Refused([f"{where}: `# %%{header}` needs a `# hint:` line below it."])
            source = f"{shared.strip()}\n\n\n{_HINT.sub('', body).strip()}".strip()
            answers.append(Answer(path.stem, right, title[2], hint[1] if hint else "", source))
    return answers


def fill_in(notebook: Notebook, answers: Mapping[str, str]) -> bytes:
    """The released notebook as a student would save it with these answers, by grade id."""
    cells: list[dict[str, object]] = [
        {
            "id": cell.id,
            "cell_type": cell.type,
            "metadata": cell.metadata,
            "source": answers.get(cell.grade_id, cell.released),
            **({"outputs": [], "execution_count": None} if cell.type == "code" else {}),
        }
        for cell in notebook.cells
    ]
    document = {"cells": cells, "metadata": notebook.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document).encode()


def solved(master: Master, replacing: Mapping[str, str]) -> dict[str, bytes]:
    """A submission's files, with the master's own solutions apart from these."""
    return {
        f"{notebook.name}.ipynb": fill_in(
            notebook, {c.grade_id: c.source for c in notebook.with_role("answer")} | dict(replacing)
        )
        for notebook in master.notebooks
    }
