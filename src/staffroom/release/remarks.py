"""What the gate can tell from a master's text, apart from leaks."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from staffroom.analysis import pycode
from staffroom.course import shared_data
from staffroom.course.folder import Course
from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.result import Result
from staffroom.release.findings import Finding
from staffroom.release.markers import Markers
from staffroom.release.silent_slips import silent_slips

_HEADING_OR_CODE = re.compile(r"^```.*?^```|^(#{1,6}) +([^\n]+)", re.MULTILINE | re.DOTALL)
_POINTS = re.compile(r"[(\[]\s*(\d+(?:\.\d+)?) ?(?:points?|marks?|pts?)\.?\s*[)\]]", re.IGNORECASE)
_PATH = re.compile(r"""(?<![\w:/.])(?:\.\./|~/|(?<=["'\s])/(?=\w+/))[^"'\n{*]*""")
_SYSTEM = ("/dev/", "/proc/", "/sys/", "/usr/bin/", "/usr/lib/", "/bin/", "/etc/")


def remarks(master: Master) -> Iterator[Finding]:
    for notebook in master.notebooks:
        yield from _heading_findings(notebook)
        yield from silent_slips(notebook, Markers.of(master))
    unseen = [
        f"`{cell.grade_id}`"
        for _, cell in master.scored()
        if cell.hidden and not cell.judged and not pycode.statements(cell.released)
    ]
    if unseen:
        yield Finding(
            "odd", f"wholly hidden, so it always passes for students: {', '.join(unseen)}."
        )


def _heading_findings(notebook: Notebook) -> Iterator[Finding]:
    """A heading's points are those of the cells down to the next heading of its rank."""
    headings: list[tuple[int, str, int]] = [
        (len(found[1]), found[2], place)
        for place, cell in enumerate(notebook.cells)
        if cell.type == "markdown" and cell.role != "answer"
        for found in _HEADING_OR_CODE.finditer(cell.released)
        if found[1]
    ]
    for index, (rank, title, start) in enumerate(headings):
        if not (said := _POINTS.search(title)):
            continue
        later = [
            (place, bool(_POINTS.search(t))) for r, t, place in headings[index + 1 :] if r <= rank
        ]
        # Some authors put a heading of the same rank, such as "Tests", within an exercise.
        ends = [place for place, _ in later[:1]] + [place for place, scored in later if scored][:1]
        ends += [len(notebook.cells)] * (len(ends) < 2)
        sums = [sum(cell.points or 0 for cell in notebook.cells[start:end]) for end in ends]
        if all(abs(total - float(said[1])) > 1e-6 for total in sums):
            yield Finding("odd", f"the heading “{title}” stands over cells worth {sums[0]:g}.")


def unlisted_data(course: Course, master: Master) -> Iterator[Finding]:
    """For a solution that fails: paths in its code that exist here, but not when it is graded."""
    listed, own = shared_data.listed(course).values(), course.source(master.assignment)
    starts = shared_data.notebook_folders(course, master.assignment)
    code = "\n".join(c.source for n in master.notebooks for c in n.cells if c.type == "code")
    for typed in dict.fromkeys(match.strip() for match in _PATH.findall(code)):
        paths = [Path(os.path.normpath(start / os.path.expanduser(typed))) for start in starts]
        path = next((path for path in paths if os.path.exists(path)), None)
        if not path or any(path.is_relative_to(place) for place in (own, *listed)):
            continue
        if typed.startswith(_SYSTEM):
            continue
        if shared_data.is_private(course, path):
            remedy = "It cannot be shared from there: copy it beside the notebook."
        else:
            entry = (
                typed if typed[0] in "/~" else Path(os.path.relpath(path, course.root)).as_posix()
            )
            remedy = f'List it in course.toml:\n      [data]\n      shared = ["{entry}"]'
        yield Finding("wrong", f"the code names `{typed}`, outside its own folder. {remedy}")


def new_exercises(master: Master, last: Master) -> list[tuple[Notebook, Cell]]:
    """The answers and tasks with points whose ids the last release did not have."""
    known = {name for n in last.notebooks for c in n.cells for name in (c.id, c.grade_id)}
    return [
        (notebook, cell)
        for notebook in master.notebooks
        for cell in notebook.with_role("answer", "task")
        if known.isdisjoint((cell.id, cell.grade_id))
        and any(c.out_of for c in notebook.cells if c.exercise == cell.exercise)
    ]


def cost_to_earlier_work(notebook: Notebook, cell: Cell, regraded: Result, count: int) -> Finding:
    """`regraded` is the last release, with its solutions typed in, as this master grades it."""
    scored = [c for c in notebook.cells if c.exercise == cell.exercise and c.out_of]
    graded = regraded.notebooks.get(notebook.name)
    outcomes = {} if regraded.held or not graded else graded.outcomes
    found = [c for c in scored if c.grade_id in outcomes]
    kept = [c for c in found if outcomes[c.grade_id].status in ("passed", "partial", "manual")]
    new = f"cell `{cell.grade_id}` has a new id, and work from {count} student(s) is already in"
    spare = "To spare them, tag it `bonus`, set its points to 0 or move it to a new assignment."
    subject = f"the new exercise `{cell.grade_id}` counts for everyone"
    if cell.role == "task":  # which has no answer for the grader to look for
        text = f"{new}. Unless that work does the task, it loses {cell.out_of:g} point(s). {spare}"
        return Finding("suspect", text, subject)
    if lost := sum(c.out_of for c in scored if c not in kept):
        text = f"{new}. The last release's own solutions lose {lost:g} point(s) on it. {spare}"
        return Finding("suspect", text, subject)
    return Finding(
        "odd", f"{new}. It is graded from that work, but marks given under an old id do not count."
    )
