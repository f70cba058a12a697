"""Find, by their content, the files of a submission that are the assignment's notebooks."""

import re
from pathlib import PurePosixPath

from staffroom.grading.file_names import CHECKPOINTS
from staffroom.grading.match.anchors import resemblance
from staffroom.grading.match.answers import complete_answers
from staffroom.grading.match.cells import as_handed_out, match_cells
from staffroom.grading.match.seed import seed_of, with_seed
from staffroom.grading.match.work import Work
from staffroom.grading.read import StudentNotebook, read_notebook
from staffroom.model.attempt import NOT_WORK
from staffroom.model.digests import digest
from staffroom.model.errors import Held
from staffroom.model.master import Master, Notebook
from staffroom.model.submission import Rules, Submission

MIN_RESEMBLANCE = 0.3
_EXPORTS = (".ipynb", ".html", ".htm", ".pdf", ".zip")


def match(submission: Submission, rules: Rules) -> list[Work]:
    """The work on each notebook of the assignment. Raises Held rather than guess."""
    master, paths = rules.master, own_files(submission, rules)
    candidates: dict[str, dict[str, StudentNotebook]] = {n.name: {} for n in master.notebooks}
    unusable = dict(submission.left_out)
    foreign = set()
    for path, content in submission.files.items():
        if path in NOT_WORK or (content and content in rules.files.values()):
            continue
        read = read_notebook(path, content, rules.limits)
        if read is None:
            unusable[path] = _what_it_is(path, content)
            continue
        scores = {n.name: resemblance(read.cells, n) for n in master.notebooks}
        stem = PurePosixPath(path).stem
        best = max(master.notebooks, key=lambda n: (scores[n.name], n.name == stem))
        if scores[best.name] >= MIN_RESEMBLANCE:
            candidates[best.name][path] = read
        else:
            unusable[path] = "is a notebook, but not this assignment"
            foreign.add(path)
    unusable = {p: why for p, why in unusable.items() if CHECKPOINTS not in p}
    if not any(candidates.values()):
        raise _unreadable(unusable)
    works = []
    for notebook in master.notebooks:
        rivals = _without_helpers(candidates[notebook.name])
        work = _choose(notebook, [_work(*rival, notebook, master) for rival in rivals.items()])
        blank = not work.attempted or CHECKPOINTS in work.path
        # A file that cannot be read may be the real work, or a later version of it.
        doubts = {
            path: why
            for path, why in unusable.items()
            if (blank and _may_be(path, notebook, master, path in foreign))
            or (path not in foreign and PurePosixPath(path).name == f"{notebook.name}.ipynb")
        }
        if doubts:
            raise _unreadable(doubts)
        works.append(work)
    graded = [submission.files[work.path] for work in works if work.path]
    complete_answers(works, [path for path in paths if submission.files.get(path) not in graded])
    return works


def own_files(submission: Submission, rules: Rules) -> list[str]:
    """Those that have something in them, and came neither with the release nor from a tool."""
    own = [
        path
        for path, content in submission.files.items()
        if content.strip() and content not in rules.files.values()
        if digest([content]) not in rules.handed_out
    ]
    paths = (*own, *submission.left_out)
    return sorted(path for path in paths if path not in NOT_WORK and CHECKPOINTS not in path)


def _work(path: str, read: StudentNotebook, notebook: Notebook, master: Master) -> Work:
    seed = seed_of(read.cells, master)
    work = match_cells(read.cells, notebook if seed is None else with_seed(notebook, seed))
    work.path, work.python, work.seed_is_known = path, read.python, seed is not None
    return work


def _without_helpers(notebooks: dict[str, StudentNotebook]) -> dict[str, StudentNotebook]:
    """Less each notebook that another of them runs or imports."""

    def uses(notebook: StudentNotebook, path: str) -> bool:
        stem = re.escape(re.sub(r"-\d+$", "", PurePosixPath(path).stem))
        line = re.compile(rf"^(%run|import|from)\b.*\b{stem}\b", re.MULTILINE)
        return any(cell.type == "code" and line.search(cell.text) for cell in notebook.cells)

    return {
        path: notebook
        for path, notebook in notebooks.items()
        if not any(other != path and uses(notebooks[other], path) for other in notebooks)
    } or notebooks


def _may_be(path: str, notebook: Notebook, master: Master, readable: bool) -> bool:
    name = PurePosixPath(path).name.lower()
    if notebook.name.lower() in name:
        return True
    others = (other.name.lower() in name for other in master.notebooks)
    return not readable and name.endswith(_EXPORTS) and not any(others)


def _choose(notebook: Notebook, candidates: list[Work]) -> Work:
    expected = f"{notebook.name}.ipynb"
    if not candidates:
        note = f"`{expected}` was not handed in, and scores 0"
        return Work(notebook, as_handed_out(notebook), [], [note])
    candidates.sort(key=lambda work: (CHECKPOINTS in work.path, work.path != expected, work.path))
    worked = [work for work in candidates if work.attempted]
    worked = [work for work in worked if CHECKPOINTS not in work.path] or worked
    if len({work.attempted for work in worked}) > 1:
        paths = "`, `".join(work.path for work in worked)
        raise Held(
            f"several notebooks have different work in them: `{paths}`",
            for_staff="Move all but the one to grade out of the student's folder.",
            for_student="Hand in again with only the one that should count, or tell the course "
            "staff which it is.",
        )
    chosen = (worked or candidates)[0]
    if chosen.path != expected:
        chosen.notes.insert(0, f"graded `{chosen.path}` as `{expected}`")
    return chosen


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
        for_staff="Ask for the .ipynb file and put it in the student's folder, or mark it by hand "
        "at the desk.",
        for_student="Save your notebook, download it as an .ipynb file, and hand in that file.",
    )
