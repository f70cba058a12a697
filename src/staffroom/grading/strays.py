"""All in a submission that could be a written answer whose own cell is blank."""

import ast
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from staffroom.grading.anchors import squeezed
from staffroom.grading.reading import StudentCell
from staffroom.model import pycode
from staffroom.model.master import Cell
from staffroom.model.timestamps import LATE_FILE, TIMESTAMP_FILE

# The fewest words that could be an answer, away from its question.
LOOSE_WORDS = 3
CODE_WORDS = 5  # in a comment or a string
HEADER_WORDS = 8  # at the top, where a name goes
REMARK_WORDS = 20  # in a comment inside a function, which is mostly about the code

_DOCUMENTS = re.compile(
    r"\.(pdf|docx?|od[tp]|rtf|pages|pptx?|one|txt|r?md|markdown|tex|html?|zip|ipynb"
    r"|png|jpe?g|gif|bmp|tiff?|webp|hei[cf]|svg)$",
    re.IGNORECASE,
)
_NOT_WORK = {
    *(TIMESTAMP_FILE, LATE_FILE, "lms-receipt.txt", "submission_secret.txt"),
    *("README.txt", "requirements.txt"),
}
_COMMENTS = re.compile(r"(?:#.*\n?[ \t]*)+")
_WORD = re.compile(r"[぀-鿿]|[^\W\d_]{2,}")  # some scripts have no spaces
_PICTURE = re.compile(r"!\[|<img|<svg")
_DRAWS = re.compile(r"plot|plt\.|display|Image|show")


def documents(paths: Iterable[str]) -> list[str]:
    """The files that a person could read."""
    work = (path for path in paths if PurePosixPath(path).name not in _NOT_WORK)
    return [path for path in work if _DOCUMENTS.search(path)]


def _says(text: str, words: int) -> bool:
    return len(_WORD.findall(text)) >= words or bool(_PICTURE.search(text))


def _typed_into(text: str, given: str) -> str:
    """The lines added to an instructor's text. An older release's wording of it adds none."""
    known = [squeezed(line) for line in given.splitlines() if line.strip()]
    lines = [line for line in text.splitlines() if line.strip()]
    grown = len(lines) > len(known) or squeezed(given) in squeezed(text)
    return "\n".join(line for line in lines if squeezed(line) not in known) if grown else ""


def _prose_in_code(text: str, given: str, words: int) -> bool:
    tree = pycode.parse(text)
    if tree is None:
        return _says(text, words) and not any(line.startswith("def ") for line in text.split("\n"))
    functions = [s for s in tree.body if isinstance(s, pycode.Definition)]
    for comment in _COMMENTS.finditer(text):
        line = text.count("\n", 0, comment.start()) + 1
        inside = any(f.lineno <= line <= (f.end_lineno or 0) for f in functions)
        added = (part for part in comment[0].splitlines() if part.strip() not in given)
        if _says("\n".join(added), REMARK_WORDS if inside else words):
            return True
    nodes = (node for s in tree.body if s not in functions for node in ast.walk(s))
    strings = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    return _says(" ".join(string for string in strings if string not in given), words)


def stray(cell: StudentCell, original: Cell | None, near: bool, header: bool) -> str:
    """As Markdown, whatever in this cell could be the answer. It is `near` the question, or not."""
    given = original.released if original else ""
    if cell.text == given:
        return ""
    if cell.type != "code":
        text = _typed_into(cell.text, given) if original else cell.text
        fewest = 0 if near else HEADER_WORDS if header else LOOSE_WORDS
        return text if _says(text, fewest) or cell.pictures else ""
    is_answer = original is not None and original.role == "answer"
    fewest = 1 if near else HEADER_WORDS if header or is_answer else CODE_WORDS
    draws = near and (cell.saved.drew or _DRAWS.search(cell.text))
    if draws or _prose_in_code(cell.text, given, fewest):
        return "\n".join(f"    {line}" for line in cell.text.split("\n"))
    return ""
