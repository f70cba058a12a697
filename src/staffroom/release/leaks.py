"""Look through everything that would be released for what must stay private."""

import ast
import io
import json
import re
import textwrap
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import PurePosixPath

from staffroom.analysis import pycode
from staffroom.model.digests import Files
from staffroom.model.master import Cell, Master
from staffroom.release.findings import Finding
from staffroom.release.markers import KINDS, Markers

MIN_LINE = 8  # shorter lines, squeezed, tell nothing
MIN_SECRET = 20
SHARE_THAT_LEAKS = 0.75
BOILERPLATE_CELLS = 3  # a line that so many released cells hold is no secret
_TELLTALE_NAME = re.compile(
    r"(?<![a-z])(solutions?|answers?[-_ ]?keys?|mark[-_ ]?schemes?|hidden[-_ ]?tests?)(?![a-z])",
    re.I,
)
_DATA_SUFFIXES = (".csv", ".tsv", ".dat", ".json", ".xlsx", ".npy", ".npz", ".h5", ".nc", ".mat")
_COURSE_WORDS = re.compile(
    r"(hw|homework|ps|pset|lab|exam|quiz|test|assignment|ex|exercise|problem|set|task|week|q|part"
    r"|final|midterm|model|sample|reference|instructor|correct|expected|my|the|our|all|data|v)s?"
)
_BANK_HEADER = re.compile(r"^# ?%% *(right|wrong)\b", re.MULTILINE)


def squeeze(text: str) -> str:
    return re.sub(r"\s+", "", text).replace("'", '"')


@dataclass(frozen=True)
class Secret:
    kind: str
    cell: str
    lines: tuple[str, ...]
    share: float

    @property
    def what(self) -> str:
        return f"the {self.kind} of cell `{self.cell}`"

    def is_in(self, squeezed: str) -> bool:
        """It stops as soon as too much is missing: a site has megabytes to look through."""
        may_miss = (1 - self.share) * sum(map(len, self.lines))
        missing = accumulate(len(line) for line in self.lines if line not in squeezed)
        return all(so_far <= may_miss for so_far in missing)


def _telling_lines(text: str, given: str, code: bool) -> tuple[str, ...]:
    lines = text.splitlines()
    if code:
        lines = [
            re.sub(r"(^|\s)#.*", "", x) for x in lines if not re.match(r"\s*(import|from) ", x)
        ]
    squeezed = (squeeze(line) for line in lines)
    return tuple(x for x in squeezed if len(x) >= MIN_LINE and x not in squeeze(given))


def _boilerplate(cells: list[Cell]) -> set[str]:
    """Lines such as a stub or `plt.show()`, which say nothing of any one answer."""
    lines = (set(_telling_lines(c.released, "", c.type == "code")) for c in cells)
    counts = Counter(line for found in lines for line in found)
    return {line for line, count in counts.items() if count >= BOILERPLATE_CELLS}


def _secrets(cell: Cell, markers: Markers, lesson: bool, common: set[str]) -> Iterator[Secret]:
    code = cell.type == "code"
    for kind in KINDS:
        regions = markers.regions(cell.source, kind)
        whole = kind == "solution" and cell.role == "answer" and not regions
        if whole:
            regions = [markers.without(cell.source, "mark scheme")]
        text = "\n".join(regions)
        # Hidden and visible tests share most of their lines, so only the whole is telling.
        share = 1 if kind == "hidden test" else SHARE_THAT_LEAKS
        lines = _telling_lines(text, cell.released if whole or kind == "hidden test" else "", code)
        if not lesson:
            lines = tuple(line for line in lines if line not in common)
        if sum(map(len, lines)) >= MIN_SECRET:
            yield Secret(kind, cell.grade_id or cell.id, lines, share)
        if kind == "solution" and code and lesson:
            for statement in pycode.statements(textwrap.dedent(text)):
                match statement:
                    case ast.Assign([ast.Name(name)]) if name in cell.defines:
                        key = squeeze(ast.unparse(statement))
                        yield Secret("answer key", cell.grade_id, (key,), 1)


def secrets_of(master: Master) -> list[Secret]:
    """Its solutions, answer keys, hidden tests and mark schemes."""
    cells, markers = [c for n in master.notebooks for c in n.cells], Markers.of(master)
    lesson, common = any(cell.judged for cell in cells), _boilerplate(cells)
    return [secret for cell in cells for secret in _secrets(cell, markers, lesson, common)]


def _strings(document: object) -> Iterator[str]:
    if isinstance(document, str):
        yield document
    elif isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from _strings(part)


def texts_in(name: str, content: bytes, depth: int = 0) -> Iterator[tuple[str, str]]:
    """A file's text, and that of the files in it if it is a zip."""
    if depth < 3 and zipfile.is_zipfile(io.BytesIO(content)):
        with (
            suppress(zipfile.BadZipFile, RuntimeError),
            zipfile.ZipFile(io.BytesIO(content)) as archive,
        ):
            for member in archive.namelist():
                if not member.endswith(".npy"):
                    yield from texts_in(f"{name}/{member}", archive.read(member), depth + 1)
        return
    text = content.replace(b"\0", b"").decode(errors="ignore")
    with suppress(ValueError, RecursionError):
        text = "\n".join([text, *_strings(json.loads(text))])
    yield name, text


def _is_telltale(name: str, master: Master) -> bool:
    """A table may be named for solutions of another sort, such as saline ones."""
    path = PurePosixPath(name.lower())
    titles = " ".join([master.assignment, *(notebook.name for notebook in master.notebooks)])
    own = re.findall(r"[a-z]+", titles.lower())
    for part in path.with_suffix("").parts:
        if found := _TELLTALE_NAME.search(part):
            others = re.findall(r"[a-z]{2,}", _TELLTALE_NAME.sub(" ", part))
            of_the_course = all(word in own or _COURSE_WORDS.fullmatch(word) for word in others)
            if of_the_course or path.suffix not in _DATA_SUFFIXES or "solution" not in found[0]:
                return True
    return False


def _marker_findings(cell: Cell, markers: Markers) -> Iterator[Finding]:
    """Markers that nbgrader passes over in silence, releasing what they were meant to hide."""
    name = f"cell `{cell.grade_id or cell.id}`"
    slips = list(markers.mistyped(cell.source))
    slips += [markers.unpaired(kind) for kind in KINDS if markers.unopened(cell.source, kind)]
    if cell.grade_id.endswith("-hidden") and not markers.regions(cell.source, "hidden test"):
        slips.append("it is named hidden, but has no hidden-test markers")
    replaced_whole = cell.role == "answer" and not markers.opens(cell.source, "solution")
    hidden = set(markers.mistyped(cell.source)) - set(markers.mistyped(cell.released))
    harmless = set(slips) if replaced_whole else hidden
    yield from (Finding("weak", f"{name}: {slip}.") for slip in slips if slip in harmless)
    if risky := [slip for slip in slips if slip not in harmless]:
        text = f"{name}: {'; '.join(risky)}. Students would see what that was meant to hide."
        yield Finding("suspect", text, f"the markers of {name}")


def _file_findings(place: str, text: str, markers: Markers, graded: set[str]) -> Iterator[Finding]:
    remedy = "Move it out of source/, or add it to CourseDirectory.ignore."
    if _BANK_HEADER.search(text):
        yield Finding("wrong", f"{place} holds answers. {remedy}")
    elif graded.intersection(re.findall(r"^def (\w+)\(", text, re.MULTILINE)):
        yield Finding("suspect", f"{place} holds answers. {remedy}", f"the functions in {place}")
    for begin, end in markers.pairs.values():
        # On a line of its own it marks a region. Within a sentence or a string it is talked of.
        if re.search(rf"^[^\w\n]*{re.escape(begin)}(\\n)?[^\w\n]*$", text, re.M) and end in text:
            yield Finding("wrong", f"{place} would give away what `{begin}` marks. {remedy}")
        elif (found := [marker for marker in (begin, end) if marker in text]) and (
            len(found) == 2 or len(found[0]) >= MIN_LINE  # a short one alone may be a mere word
        ):
            said = f"{place} holds `{found[0]}`. {remedy}"
            yield Finding("suspect", said, f"the markers in {place}")


def leaks(master: Master, shipped: Files) -> Iterator[Finding]:
    """`shipped` is every file that students or their code can read, but the notebooks."""
    cells, markers = [c for n in master.notebooks for c in n.cells], Markers.of(master)
    lesson, secrets = any(cell.judged for cell in cells), secrets_of(master)
    graded = {name for cell in cells for name in cell.defines if lesson}
    metadata = "\n".join(_strings([notebook.metadata for notebook in master.notebooks]))
    places = [("the notebook's metadata", metadata)]
    unstripped = list(places)  # in a cell's text, only the course's own stub can leave a marker
    for cell in cells:
        yield from _marker_findings(cell, markers)
        place, metadata = f"cell `{cell.grade_id or cell.id}`", "\n".join(_strings(cell.metadata))
        places.append((place, f"{cell.released}\n{metadata}"))
        unstripped.append((place, metadata))
    openings = {place: f" (“{' '.join(text.split())[:40]}…”)" for place, text in places[1:]}
    for place, text in unstripped:
        for marker in [marker for marker in markers.all if marker in text][:1]:
            yield Finding("wrong", f"{place} would give away `{marker}`. Remove it from there.")
    for name, content in shipped.items():
        if _is_telltale(name, master):
            said = f"file `{name}` is named like something private. Move it out of source/."
            yield Finding("suspect", said, f"the name of file `{name}`")
        # Our library has hundreds of functions, and an exercise may share a name with one.
        names = set() if name.startswith("lowrank/") else graded
        for path, text in texts_in(name, content):
            places.append((f"file `{path}`", text))
            yield from _file_findings(*places[-1], markers, names)
    tests = {f"cell `{cell.grade_id}`" for cell in cells if cell.role == "test"}
    for place, text in places:
        squeezed = squeeze(text)
        for secret in (secret for secret in secrets if secret.is_in(squeezed)):
            if secret.kind == "hidden test" and place in tests:
                yield Finding("weak", f"{place} shows the same lines as {secret.what}.")
                continue
            where = place + openings.get(place, "")
            said = f"{where} would give away {secret.what}. Remove it from there."
            yield Finding("suspect", said, f"{secret.what} in {place}")
