"""Find, by their content, the files of a submission that are the assignment's notebooks."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from staffroom.grading.anchors import resemblance
from staffroom.grading.folder import CHECKPOINTS
from staffroom.grading.pieces import Piece, Rebuilt
from staffroom.grading.reading import StudentCell, read_notebook
from staffroom.grading.rebuild import rebuild
from staffroom.grading.strays import documents
from staffroom.model.digests import Files
from staffroom.model.errors import Held
from staffroom.model.limits import Limits
from staffroom.model.master import Master, Notebook
from staffroom.model.submission import Submission
from staffroom.model.timestamps import TIMESTAMP_FILE

MIN_RESEMBLANCE = 0.3
_EXPORTS = (".ipynb", ".html", ".htm", ".pdf", ".zip")


@dataclass
class Found:
    path: str  # "" if this one of several notebooks was not handed in
    rebuilt: Rebuilt


def locate(
    submission: Submission, master: Master, limits: Limits, supplied: Files
) -> dict[str, Found]:
    """Each notebook of the assignment, rebuilt. Raises Held rather than guess."""
    candidates: dict[str, dict[str, list[StudentCell]]] = {n.name: {} for n in master.notebooks}
    unusable = dict(submission.left_out)
    foreign = set()
    for path, content in submission.files.items():
        if content and content in supplied.values():  # handed back with the release folder
            continue
        cells = read_notebook(path, content, limits)
        if cells is None:
            unusable[path] = _what_it_is(path, content)
            continue
        scores = {n.name: resemblance(cells, n) for n in master.notebooks}
        stem = PurePosixPath(path).stem
        best = max(master.notebooks, key=lambda n: (scores[n.name], n.name == stem))
        if scores[best.name] >= MIN_RESEMBLANCE:
            candidates[best.name][path] = cells
        else:
            unusable[path] = "is a notebook, but not this assignment"
            foreign.add(path)
    unusable = {p: why for p, why in unusable.items() if CHECKPOINTS not in p}
    unusable.pop(TIMESTAMP_FILE, None)
    if not any(candidates.values()):
        raise _unreadable(unusable)
    found = {}
    own = (p for p in unusable if p not in supplied and submission.files.get(p, b".").strip())
    beside = documents(own)
    for notebook in master.notebooks:
        rivals = _without_helpers(candidates[notebook.name])
        chosen = _choose(notebook, {p: rebuild(c, notebook, beside) for p, c in rivals.items()})
        blank = not chosen.rebuilt.work or CHECKPOINTS in chosen.path
        # A file that cannot be read may be the real work, or a later version of it.
        doubts = {
            path: why
            for path, why in unusable.items()
            if (blank and _may_be(path, notebook, master, path in foreign))
            or (path not in foreign and PurePosixPath(path).name == f"{notebook.name}.ipynb")
        }
        if doubts:
            raise _unreadable(doubts)
        found[notebook.name] = chosen
    return found


def _without_helpers(notebooks: dict[str, list[StudentCell]]) -> dict[str, list[StudentCell]]:
    """Less each notebook that another of them runs or imports."""

    def uses(cells: list[StudentCell], path: str) -> bool:
        stem = re.escape(re.sub(r"-\d+$", "", PurePosixPath(path).stem))
        line = re.compile(rf"^(%run|import|from)\b.*\b{stem}\b", re.MULTILINE)
        return any(cell.type == "code" and line.search(cell.text) for cell in cells)

    return {
        path: cells
        for path, cells in notebooks.items()
        if not any(other != path and uses(notebooks[other], path) for other in notebooks)
    } or notebooks


def _may_be(path: str, notebook: Notebook, master: Master, readable: bool) -> bool:
    name = PurePosixPath(path).name.lower()
    if notebook.name.lower() in name:
        return True
    others = (other.name.lower() in name for other in master.notebooks)
    return not readable and name.endswith(_EXPORTS) and not any(others)


def _choose(notebook: Notebook, candidates: dict[str, Rebuilt]) -> Found:
    expected = f"{notebook.name}.ipynb"
    if not candidates:
        pieces = [Piece(c, c.type, c.released, blank=c.role == "answer") for c in notebook.cells]
        return Found("", Rebuilt(pieces, [], [f"`{expected}` was not handed in, and scores 0"]))
    paths = sorted(candidates, key=lambda path: (CHECKPOINTS in path, path != expected, path))
    worked = [path for path in paths if candidates[path].work]
    worked = [path for path in worked if CHECKPOINTS not in path] or worked
    if len({candidates[path].work for path in worked}) > 1:
        raise Held(
            f"several notebooks have different work in them: `{'`, `'.join(worked)}`",
            for_staff="Move all but the one to grade out of the student's folder.",
            for_student="Hand in again with only the one that should count, or tell the course "
            "staff which it is.",
        )
    path = (worked or paths)[0]
    if path != expected:
        candidates[path].notes.insert(0, f"graded `{path}` as `{expected}`")
    return Found(path, candidates[path])


def _what_it_is(path: str, content: bytes) -> str:
    start = content[:200].lstrip().lower()
    if not start:
        return "is empty"
    if start.startswith(b"pk"):
        return "is a zip archive, which needs unpacking"
    if b"<html" in start or b"<!doctype" in start:
        return "is a web page, not a notebook"
    if b"{" in start[:4] and ".ipynb" in path:
        return "is cut off or damaged"
    return "is not a notebook"


def _unreadable(files: dict[str, str]) -> Held:
    likeliest = sorted(files, key=lambda path: (".ipynb" not in path, path))[:3]
    causes = "; ".join(f"`{path}` {files[path]}" for path in likeliest) or "no file was handed in"
    return Held(
        causes,
        for_staff="Ask for the .ipynb file, and put it in the student's folder.",
        for_student="Save your notebook, download it as an .ipynb file, and hand in that file.",
    )
