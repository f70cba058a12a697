"""Where the grader cannot reproduce a student's kernel, a person looks."""

import ast
from itertools import takewhile
from pathlib import PurePosixPath

from lowrank.checks.numerals import assigned_to
from staffroom.analysis import pycode
from staffroom.grading.decide.points import counted, failed_visibly, found_no_answer
from staffroom.grading.match.work import Work
from staffroom.grading.read import StudentCell
from staffroom.grading.trace import TestRun, Trace
from staffroom.model.answer import added_under
from staffroom.model.master import Cell
from staffroom.model.result import Wait
from staffroom.sandbox.messages import Unavailable

_PASS_MARK = "✓"  # with which a check reports success
_BY_HAND = "read the answer, and enter the points"


def reason_to_wait(work: Work, trace: Trace, test: Cell, left_out: dict[str, str]) -> Wait | None:
    """For a test that did not pass."""
    ran, copies = counted(work, trace, test), work.copies_of(test.id)
    saved = copies[-1].saved.text if copies else ""
    if (needed := ran.unavailable) and not _is_the_students_fault(work, test, ran, needed):
        module = needed.name if needed.kind == "module" else ""
        return Wait(*_cause(needed, left_out), saved, module)
    if copies and failed_visibly(work, test, ran) and _shows_a_pass(copies[-1], test):
        return Wait("fails a check here that passed in its saved output", _BY_HAND, saved)
    if found_no_answer(ran) and _may_be_given_in_words(work, test):
        return Wait("has no value, but a comment or a cell beside it may give one", _BY_HAND)
    if (ran.complaint and ran.complaint.unclear) or _is_written_as_on_paper(work, trace, test):
        return Wait("is typed in a form that only a person can read", _BY_HAND)
    return None


def _is_written_as_on_paper(work: Work, trace: Trace, test: Cell) -> bool:
    """Whether a number or a choice is there, but not as Python: 0,05, 5^2, 2(3) or a bare b."""
    own, outline = work.answers.get(test.exercise), work.outline.tests[test.grade_id]
    if not (test.judged and outline.of_a_value and own in trace.cells) or own.blank:
        return False
    if any("^" in text for name in outline.names for text in assigned_to(name, own.text)):
        return True  # between whole numbers it runs, but is no power
    if not (trace.cells[own].errors and found_no_answer(counted(work, trace, test))):
        return False
    # Code that fails with the notebook's own names is a mistake in Python, and scores as one.
    above = takewhile(lambda each: each.graded is not own, work.matched)
    bound = (pycode.names(each.cell.text).binds for each in above if each.cell.type == "code")
    return pycode.names(own.text).reads.isdisjoint(frozenset().union(*bound))


def _may_be_given_in_words(work: Work, test: Cell) -> bool:
    """Whether a number or a choice is left blank, with something of the student's under it."""
    own = work.answers.get(test.exercise)
    if own is None or not own.blank or not work.outline.tests[test.grade_id].of_a_value:
        return False
    return bool(added_under(work.cells, own))


def _is_the_students_fault(work: Work, test: Cell, ran: TestRun, needed: Unavailable) -> bool:
    if needed.kind == "version":  # unless their own version fails too
        own = (cell for cell in work.notebook.cells if cell.exercise == test.exercise != "")
        return any(copy.saved.failed for cell in own for copy in work.copies_of(cell.id))
    if needed.kind not in ("file", "module"):
        return False
    # The solution passes here, so a file that the master names is for the answer to make.
    opened_by_test = any(
        error.by_test and error.unavailable == needed and error.name != NameError.__name__
        for error in ran.errors
    )
    return opened_by_test or needed.name in work.outline.mentioned


def _shows_a_pass(own: StudentCell, test: Cell) -> bool:
    """Whether the student's copy of the test is whole, and ran to its end."""
    saved = own.saved
    passed = _PASS_MARK in saved.text if test.judged else saved.ran and not saved.complained
    if saved.failed or not passed:
        return False
    kept, given = ({ast.dump(s) for s in pycode.statements(t)} for t in (own.text, test.released))
    return bool(given) and given <= kept


def _cause(needed: Unavailable, left_out: dict[str, str]) -> tuple[str, str]:
    """The cause and the remedy."""
    name = "".join(c for c in needed.name[-100:] if c.isprintable() and c != "`")
    again = "and grade again, or enter the points"
    if needed.kind == "module":
        file = f"{name.replace('.', '/')}.py"
        cause = f"imports `{name}`, which is neither installed nor handed in as `{file}`"
        return cause, f"install it or add the file {again}"
    if needed.kind == "file":
        why = (why for path, why in left_out.items() if name.endswith(PurePosixPath(path).name))
        if reason := next(why, ""):
            return f"needs `{name}`, which {reason}", f"replace it or raise the limit {again}"
        if name.startswith("/"):
            return f"needs `{name}`, which is on the student's own computer", _BY_HAND
        what = f"`{name}`, which" if name else "a file that"
        return f"needs {what} was not handed in", f"add it to the student's folder {again}"
    target = f", to `{name}`" if name else ""
    return {
        "network": "uses the network, which the grader has not",
        "keyboard": "asks for input, which nobody types under the grader",
        "permission": f"needs access that the sandbox refuses{target}",
        "version": "seems to be written for another version of Python or of a library",
        "disk": "could not write a file",
    }[needed.kind], _BY_HAND
