"""The outcome of every scored cell."""

from staffroom.analysis import pycode
from staffroom.grading.decide.personal import doubt_about_numbers
from staffroom.grading.decide.points import counted, outcome_of
from staffroom.grading.decide.waits import reason_to_wait
from staffroom.grading.match.work import Work
from staffroom.grading.trace import CellRun, Trace
from staffroom.model.answer import GradedCell, added_under
from staffroom.model.master import Cell
from staffroom.model.result import GRADER_SAW, Outcome, Wait


def decide(
    work: Work, trace: Trace, left_out: dict[str, str], own_ids: frozenset[str] = frozenset()
) -> dict[str, Outcome]:
    """By grade id. `left_out` says why each of some handed-in files was not there for the run."""
    by_hand = {
        grade_id: _for_a_marker(work, own)
        for grade_id, own in work.answers.items()
        if own.master and own.master.marked_by_hand
    }
    tests = work.notebook.with_role("test")
    if not work.path:
        absent = Outcome("blank", 0, "This notebook was not handed in.")
        return {test.grade_id: absent for test in tests} | by_hand
    outcomes = {test.grade_id: _automatic(work, trace, test) for test in tests}
    lost = [test for test in tests if outcomes[test.grade_id].status != "passed"]
    waits: dict[str, Wait] = {}
    for test in lost:
        if wait := reason_to_wait(work, trace, test, left_out):
            waits.setdefault(test.exercise or test.id, wait)
    for test in tests:
        outcome = outcomes[test.grade_id]
        wait = doubt_about_numbers(work, trace, test, own_ids, passed=outcome.status == "passed")
        if not wait and outcome.status != "passed":  # all that an exercise has lost waits with it
            wait = waits.get(test.exercise or test.id)
        if wait:
            message = f"A person judges this, since it {wait.cause}."
            seen = f" {GRADER_SAW} {outcome.message}" if outcome.message else ""
            outcomes[test.grade_id] = Outcome("waiting", None, message + seen, wait=wait)
    return outcomes | by_hand


def _for_a_marker(work: Work, own: GradedCell) -> Outcome:
    if work.path and (not own.blank or added_under(work.cells, own)):
        return Outcome("manual", None)
    if own.elsewhere or own.files:
        return Outcome("maybe-blank", None)
    return Outcome("blank", 0, "No response.")


def _automatic(work: Work, trace: Trace, test: Cell) -> Outcome:
    """Where a test finds no answer because the answer's cell broke, that is the reason to give."""
    outcome = outcome_of(work, test, counted(work, trace, test))
    own = work.answers.get(test.exercise)
    if own is None or own.blank or own not in trace.cells:
        return outcome
    # A value that was worked out without a stopped statement is not the student's.
    cut_short = trace.cells[own].stops and work.outline.tests[test.grade_id].of_a_value
    unanswered = outcome.status == "blank" or (outcome.status == "failed" and cut_short)
    if not unanswered or not (cause := _what_broke(own, trace.cells[own])):
        return outcome
    message = f"The cell of `{test.exercise}` did not finish: {cause}."
    return Outcome("failed", 0, message, "The answer's cell did not run.")


def _what_broke(own: GradedCell, ran: CellRun) -> str:
    if ran.stops:
        return f"it {ran.stops[0]}"
    for error in ran.errors:
        if error.name != NotImplementedError.__name__:
            # An error's text may quote a value, and so one that a hidden test left behind.
            quotes_only_code = error.name == "NameError" or pycode.parse(own.text) is None
            shown = error if quotes_only_code or not ran.after_hidden_test else error.name
            return f"{shown} (line {error.line})"
    return ""


def notes_on(work: Work, trace: Trace) -> list[str]:
    """What was stopped or cut short."""
    notes = []
    for cell, ran in trace.cells.items():
        where = f"`{cell.master.grade_id or cell.master.id}`" if cell.master else "an extra cell"
        notes += [f"a statement in {where} was left out: it {stop}" for stop in ran.stops]
        if ran.capped:
            notes.append(f"the output of {where} was capped")
    for test in work.notebook.with_role("test") if work.path else ():
        ran = counted(work, trace, test)
        notes += [f"`{test.grade_id}` was stopped: it {stop}" for stop in ran.stops]
        if ran.capped:
            notes.append(f"the output of `{test.grade_id}` was capped")
    return list(dict.fromkeys(notes))
