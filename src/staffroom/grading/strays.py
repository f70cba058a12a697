"""All in a submission that could be a written answer whose own cell is blank."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from staffroom.analysis import pycode
from staffroom.grading.anchors import squeezed
from staffroom.grading.reading import StudentCell
from staffroom.model.master import Cell
from staffroom.model.timestamps import LATE_FILE, TIMESTAMP_FILE

# The fewest words that could be an answer, away from its question.
LOOSE_WORDS = 3
CODE_WORDS = 5  # in a comment or a string
HEADER_WORDS = 8  # at the top, where a name goes
REMARK_WORDS = 20  # inside a function, which is mostly about the code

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
_SETTING = re.compile(r"#\s*@(title|param)\b")  # of a Colab form
_CODE = re.compile(r"\w[(\[]|^\w+ = \S+$|\bimport ", re.MULTILINE)  # in text that parses
_TOKEN = re.compile(r"(?a)[\w./\\:~-]*")  # a path, a key or an option
_DRAWS = re.compile(r"plot|plt\.|display|Image|show")


def documents(paths: Iterable[str]) -> list[str]:
    """The files that a person could read."""
    work = (path for path in paths if PurePosixPath(path).name not in _NOT_WORK)
    return [path for path in work if _DOCUMENTS.search(path) and "/._" not in f"/{path}"]


def _says(text: str, words: int) -> bool:
    return len(_WORD.findall(text)) >= words or bool(_PICTURE.search(text))


def _typed_into(text: str, given: str, near: bool) -> str:
    """The lines added to an instructor's text. An older release's wording of it adds none."""
    known = [squeezed(line) for line in given.splitlines() if line.strip()]
    lines = [line for line in text.splitlines() if line.strip()]
    old, new = _WORD.findall(given), _WORD.findall(text)
    rest = iter(new)
    grown = len(lines) > len(known) or all(word in rest for word in old)
    typed_over = near and 3 * len({*old} & {*new}) < len({*old})
    return "\n".join(x for x in lines if squeezed(x) not in known) if grown or typed_over else ""


def _is_code(comment: str) -> bool:
    """Whether it is a line of code that was switched off."""
    line = comment.lstrip("# \t")
    parses = pycode.parse(line) or pycode.parse(f"{line} pass")
    return bool(_SETTING.match(comment) or (parses and _CODE.search(line)))


def _strings(node: ast.AST) -> Iterator[str]:
    """Those that it holds, less the arguments of magics and commands."""
    match node:
        case ast.Call(ast.Attribute(attr="run_cell_magic"), [*_, ast.Constant(str(body))]):
            tree = pycode.parse(body)
            yield from _strings(tree) if tree and _CODE.search(body) else [body]
        case ast.Call(
            ast.Attribute(ast.Call(ast.Name("get_ipython"))), [ast.Constant(str(line)), *_]
        ):
            yield from [line] * line.startswith("echo ")
        case ast.Constant(str(text)):
            yield text
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _strings(child)


def _prose_in_code(text: str, given: str, words: int, near: bool) -> bool:
    tree = pycode.parse(text)
    if tree is None:
        return _says(text, words) and not any(line.startswith("def ") for line in text.split("\n"))
    functions = [] if near else [s for s in tree.body if isinstance(s, pycode.Definition)]
    for comment in _COMMENTS.finditer(text):
        line = text.count("\n", 0, comment.start()) + 1
        inside = any(f.lineno <= line <= (f.end_lineno or 0) for f in functions)
        parts = (part.strip() for part in comment[0].splitlines())
        added = (part for part in parts if part not in given and (near or not _is_code(part)))
        if _says("\n".join(added), REMARK_WORDS if inside else words):
            return True

    def said(statements: Iterable[ast.stmt]) -> str:
        lines = (x for s in statements for string in _strings(s) for x in string.splitlines())
        added = (line for line in lines if line.strip() not in given)
        return " ".join(line for line in added if near or not _TOKEN.fullmatch(line))

    loose = said(s for s in tree.body if s not in functions)
    own = (function for function in functions if not pycode.is_check(function))
    return _says(loose, words) or any(_says(said([function]), REMARK_WORDS) for function in own)


def stray(cell: StudentCell, original: Cell | None, stubs: str, near: bool, header: bool) -> str:
    """As Markdown, whatever in this cell could be the answer. It is `near` the question, or not.

    `stubs` is the text of the released answer cells, whose docstrings move with their functions.
    """
    given = original.released if original else ""
    if cell.text == given:
        return ""
    if cell.type != "code":
        text = _typed_into(cell.text, given, near) if original else cell.text
        fewest = 0 if near else HEADER_WORDS if header else LOOSE_WORDS
        return text if _says(text, fewest) or cell.pictures else ""
    is_answer = original is not None and original.role == "answer"
    fewest = 1 if near else HEADER_WORDS if header or is_answer else CODE_WORDS
    draws = near and (cell.saved.drew or _DRAWS.search(cell.text))
    if draws or _prose_in_code(cell.text, given + stubs, fewest, near):
        return "\n".join(f"    {line}" for line in cell.text.split("\n"))
    return ""
