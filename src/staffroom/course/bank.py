"""answers/<assignment>/: other right answers, and wrong ones with the hint that each must get."""

import re
from dataclasses import dataclass

from staffroom.course.folder import Course
from staffroom.model.errors import Refused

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
