"""Write the notebook for autograded/, in which nothing of a student's can act in a browser.

A cell that the student added has the tag `extra`, and the others have the master's ids. What
`course.graded_copy` needs to read it back is under `staffroom` in the metadata.
"""

from collections import defaultdict
from typing import Any

from staffroom.analysis.seeds import has_seed
from staffroom.grading.decide.points import counted
from staffroom.grading.harmless import Sanitiser, verbatim
from staffroom.grading.match.work import Work
from staffroom.grading.read import Saved
from staffroom.grading.run.outputs import saved_outputs, text_output
from staffroom.grading.trace import CellRun, Trace
from staffroom.model import ipynb
from staffroom.model.answer import GradedCell, Output, answer_digest
from staffroom.model.limits import MEGABYTE
from staffroom.model.result import GradedNotebook, Outcome
from staffroom.model.submission import Rules, Submission

_SAVED_INSTEAD = "[As saved in the student's notebook, since the grader cannot repeat this run:]\n"
_SAVED_TOO = "[As saved in the student's notebook, since the cell fails here:]\n"


def graded_notebook(
    work: Work,
    trace: Trace,
    outcomes: dict[str, Outcome],
    sanitiser: Sanitiser,
    rules: Rules,
    submission: Submission,
) -> GradedNotebook:
    """Also notes in `trace` each cell whose output had to be capped."""
    elsewhere = next((cell.elsewhere for cell in work.cells if cell.elsewhere), [])
    for cell in (*work.cells, *elsewhere):
        if cell.by_student and cell.type != "code" and not cell.blank:
            cell.attachments = sanitiser.files_named(cell.text, cell.attachments) | cell.attachments
    _fill_in_outputs(work, trace, outcomes, rules.limits.output_mb * MEGABYTE)
    nodes = [_node(cell, number, sanitiser) for number, cell in enumerate(work.cells)]
    own: dict[str, Any] = {}
    if elsewhere:
        own["elsewhere"] = [_node(cell, number, sanitiser) for number, cell in enumerate(elsewhere)]
    own["key"] = rules.key(submission)  # last, where it is quick to find
    content = ipynb.to_bytes(ipynb.document(nodes, work.notebook.metadata | {"staffroom": own}))
    digests = {
        grade_id: answer_digest(work.cells, cell, submission.files)
        for grade_id, cell in work.answers.items()
    }
    typed = "\n".join(cell.text for cell in work.cells)
    return GradedNotebook(content, outcomes, digests, typed)


def _fill_in_outputs(work: Work, trace: Trace, outcomes: dict[str, Outcome], room: float) -> None:
    saved: dict[GradedCell, list[Saved]] = defaultdict(list)
    for each in work.matched:
        saved[each.graded].append(each.cell.saved)
    for_staff, for_student = _Room(room), _Room(room)
    for cell in work.cells:
        test = cell.master if cell.master and cell.master.role == "test" else None
        ran = counted(work, trace, test) if test and work.path else trace.cells.get(cell)
        if ran:
            outputs = ran.outputs if test else _with_errors(ran, saved[cell], cell.by_student)
            cell.outputs = for_staff.fit(outputs, ran)
            if ran.after_hidden_test and not _is_safe_to_show(cell):
                cell.saved_outputs = for_student.fit(_all_of(saved[cell]), CellRun())
        if test:
            cell.outputs.append(_verdict(outcomes[test.grade_id]))


def _is_safe_to_show(cell: GradedCell) -> bool:
    """Personal numbers are the master's own printing, and a check's cell shows only its verdict."""
    original = cell.master
    return bool(original and (original.judged or original.hidden or has_seed(original.released)))


def _all_of(saved: list[Saved]) -> list[Output]:
    return [output for each in saved for output in saved_outputs(each)]


def _with_errors(ran: CellRun, saved: list[Saved], by_student: bool) -> list[Output]:
    """What the cell showed here or, where that misleads, what it showed the student."""
    if by_student and ran.unavailable and (theirs := _all_of(saved)):
        return [text_output(_SAVED_INSTEAD), *theirs]
    outputs = [
        *ran.outputs,
        *(_error(error.name, f"Line {error.line}: {error}") for error in ran.errors),
        *(_error("Stopped", f"A statement was left out: it {stop}.") for stop in ran.stops),
    ]
    only_fails_here = (ran.errors or ran.stops) and not any(each.failed for each in saved)
    if by_student and only_fails_here and (theirs := _all_of(saved)):
        outputs += [text_output(_SAVED_TOO), *theirs]
    return outputs


class _Room:
    """What is left of a notebook's limit on output."""

    def __init__(self, size: float) -> None:
        self._left = size

    def fit(self, outputs: list[Output], ran: CellRun) -> list[Output]:
        kept = []
        for output in outputs:
            size = len(output.get("text", "")) + sum(map(len, output.get("data", {}).values()))
            if size <= self._left:
                self._left -= size
                kept.append(output)
            else:
                ran.capped = True
        return [*kept, text_output("\n[Output was capped here.]\n")] if ran.capped else kept


def _error(name: str, text: str) -> Output:
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": [text]}


def _verdict(outcome: Outcome) -> Output:
    """An output from which nbgrader reads the same score."""
    if outcome.status == "passed":
        return text_output("✓ Passed.\n")
    if outcome.status == "partial":
        return {
            "output_type": "execute_result",
            "data": {"text/plain": repr(outcome.score)},
            "metadata": {},
            "execution_count": None,
        }
    return _error("NotAttempted" if outcome.status == "blank" else "CheckFailed", outcome.message)


def _node(cell: GradedCell, number: int, sanitiser: Sanitiser) -> ipynb.Node:
    original = cell.master
    if original and not cell.by_student:
        source, attachments = original.source, original.attachments
    elif cell.elsewhere or (cell.blank and cell.files):
        source, attachments = _pointer(cell), {}
    elif cell.type == "code" or cell.blank:
        source, attachments = cell.text, original.attachments if original else {}
    else:
        source, attachments = sanitiser.markdown(cell.text, cell.attachments)
    own: dict[str, Any] = {}
    if cell.by_student and source != cell.text:
        own["typed"] = cell.text
    if cell.blank:
        own["blank"] = True
    if cell.files:
        own["files"] = cell.files
    if cell.saved_outputs is not None:
        own["saved_outputs"] = list(map(sanitiser.output, cell.saved_outputs))
    metadata = original.metadata if original else {"tags": ["extra"]}
    return ipynb.cell_node(
        original.id if original else f"extra-{number}",
        cell.type,
        source,
        metadata | {"staffroom": own} if own else metadata,
        attachments,
        map(sanitiser.output, cell.outputs),
    )


def _pointer(blank: GradedCell) -> str:
    """For Formgrader, which shows a blank answer's cell with nothing beside it."""
    found = [*(cell.text for cell in blank.elsewhere), *(f"The file {n}" for n in blank.files)]
    text = "\n\n".join(["This cell was left blank. The student added elsewhere:", *found])
    if blank.type == "code":
        return "\n".join(f"# {line}" for line in text.splitlines())
    return verbatim(text)
