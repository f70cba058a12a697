"""Look through everything that would be released for what must stay private."""

import ast
import io
import json
import re
import textwrap
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from staffroom.model import pycode
from staffroom.model.digests import Files
from staffroom.model.master import Cell, Master
from staffroom.release.markers import KINDS, Markers

MIN_LINE = 8  # shorter lines, squeezed, tell nothing
MIN_SECRET = 20
SHARE_THAT_LEAKS = 0.75
_TELLTALE_NAME = re.compile(
    r"(?<![a-z])(solutions?|answers?[-_ ]?keys?|mark[-_ ]?schemes?|hidden[-_ ]?tests?)(?![a-z])",
    re.I,
)
_BANK_HEADER = re.compile(r"^# ?%% *(right|wrong)\b", re.MULTILINE)


def _squeeze(text: str) -> str:
    return re.sub(r"\s+", "", text).replace("'", '"')


@dataclass(frozen=True)
class _Secret:
    what: str
    lines: tuple[str, ...]
    share: float

    def is_in(self, squeezed: str) -> bool:
        found = sum(len(line) for line in self.lines if line in squeezed)
        return found >= self.share * sum(map(len, self.lines))


def _telling_lines(text: str, given: str, code: bool) -> tuple[str, ...]:
    lines = text.splitlines()
    if code:
        lines = [
            re.sub(r"(^|\s)#.*", "", x) for x in lines if not re.match(r"\s*(import|from) ", x)
        ]
    squeezed = (_squeeze(line) for line in lines)
    return tuple(x for x in squeezed if len(x) >= MIN_LINE and x not in _squeeze(given))


def _secrets(cell: Cell, markers: Markers, lesson: bool) -> Iterator[_Secret]:
    code = cell.type == "code"
    for kind in KINDS:
        regions = markers.regions(cell.source, kind)
        if kind == "solution" and cell.role == "answer" and not regions:
            regions = [markers.without(cell.source, "mark scheme")]
        text = "\n".join(regions)
        # Hidden and visible tests share most of their lines, so only the whole is telling.
        share = 1 if kind == "hidden test" else SHARE_THAT_LEAKS
        lines = _telling_lines(text, cell.released if kind == "hidden test" else "", code)
        if sum(map(len, lines)) >= MIN_SECRET:
            yield _Secret(f"the {kind} of cell `{cell.grade_id}`", lines, share)
        if kind == "solution" and code and lesson:
            for statement in pycode.statements(textwrap.dedent(text)):
                match statement:
                    case ast.Assign([ast.Name(name)]) if name in cell.defines:
                        key = _squeeze(ast.unparse(statement))
                        yield _Secret(f"the answer key of cell `{cell.grade_id}`", (key,), 1)


def _strings(document: object) -> Iterator[str]:
    if isinstance(document, str):
        yield document
    elif isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from _strings(part)


def _texts(name: str, content: bytes, depth: int = 0) -> Iterator[tuple[str, str]]:
    """A file's text, and that of the files in it if it is a zip."""
    if depth < 3 and zipfile.is_zipfile(io.BytesIO(content)):
        with (
            suppress(zipfile.BadZipFile, RuntimeError),
            zipfile.ZipFile(io.BytesIO(content)) as archive,
        ):
            for member in archive.namelist():
                if not member.endswith(".npy"):
                    yield from _texts(f"{name}/{member}", archive.read(member), depth + 1)
        return
    text = content.replace(b"\0", b"").decode(errors="ignore")
    with suppress(ValueError, RecursionError):
        text = "\n".join([text, *_strings(json.loads(text))])
    yield name, text


def leaks(master: Master, shipped: Files, markers: Markers) -> list[str]:
    """`shipped` is every file of the release but its notebooks."""
    cells = [cell for notebook in master.notebooks for cell in notebook.cells]
    lesson = any(cell.judged for cell in cells)
    secrets = [secret for cell in cells for secret in _secrets(cell, markers, lesson)]
    graded = {name for cell in cells for name in cell.defines}
    places = {
        f"cell `{cell.grade_id or cell.id}`": "\n".join([cell.released, *_strings(cell.metadata)])
        for cell in cells
    }
    places["the notebook's metadata"] = "\n".join(_strings([n.metadata for n in master.notebooks]))
    faults = []
    for name, content in shipped.items():
        if _TELLTALE_NAME.search(name):
            faults.append(f"file `{name}` is named like something private. Move it out of source/.")
        for path, text in _texts(name, content):
            places[f"file `{path}`"] = text
            defined = set(re.findall(r"^def (\w+)\(", text, re.MULTILINE)) & graded
            if _BANK_HEADER.search(text) or (lesson and defined):
                faults.append(f"file `{path}` holds answers. Move it out of source/.")
    for place, text in places.items():
        squeezed = _squeeze(text)
        found = [f"`{marker}`" for marker in markers.all if marker in text][:1]
        found += [secret.what for secret in secrets if secret.is_in(squeezed)]
        faults += [f"{place} would give away {what}. Remove it from there." for what in found]
    return list(dict.fromkeys(faults))
