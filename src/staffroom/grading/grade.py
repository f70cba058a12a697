"""The whole grader as one function of bytes, so that any runner can call it."""

from dataclasses import replace

from staffroom.course.files import is_ignored
from staffroom.grading.decide.outcomes import decide, notes_on
from staffroom.grading.harmless import Sanitiser
from staffroom.grading.match.cells import as_handed_out
from staffroom.grading.match.notebooks import match, own_files
from staffroom.grading.match.work import Work
from staffroom.grading.run.folder import lay_out
from staffroom.grading.run.passes import run
from staffroom.grading.trace import Trace
from staffroom.grading.write import graded_notebook
from staffroom.model import paper
from staffroom.model.errors import Held
from staffroom.model.result import Outcome, Result, Wait
from staffroom.model.submission import Rules, Submission
from staffroom.model.timestamps import TIMESTAMP_FILE
from staffroom.sandbox.launcher import Launcher

BY_HAND = Wait("is in no notebook that can be graded", "open the files, and enter the points")
ON_PAPER = Wait(paper.CAUSE, "mark it from key.html, and enter the points")


def grade(rules: Rules, submission: Submission, launcher: Launcher) -> Result:
    if paper.is_on_paper(submission.files):
        return left_to_a_person(rules, submission)
    try:
        return _graded(rules, submission, launcher)
    except Held as held:
        return _held(held)
    except RecursionError:
        return _held(
            Held(
                "its code is nested too deeply to read",
                for_staff="Ask for a simpler notebook.",
                for_student="Break up the longest expression, and hand the notebook in again.",
            )
        )


def _graded(rules: Rules, submission: Submission, launcher: Launcher) -> Result:
    _require_timestamp(submission)
    works, to_run = match(submission, rules), _less_ignored(submission, rules)
    notebooks, notes = {}, []
    made: dict[str, bytes] = {}  # as under nbgrader, a notebook finds what those before it made
    for work in works:
        trace = Trace()
        if work.path:
            folder = lay_out(rules, to_run.files, work.path).with_changes(made)
            trace = run(work, folder, rules, launcher, after_hidden_test=bool(made))
        made |= trace.made
        outcomes = decide(work, trace, to_run.left_out, submission.own_ids)
        sanitiser, name = Sanitiser(submission.files, work.path), work.notebook.name
        notebooks[name] = graded_notebook(work, trace, outcomes, sanitiser, rules, submission)
        notes += _notes(work, trace, one_of_several=len(works) > 1)
    return Result(notebooks, notes)


def left_to_a_person(rules: Rules, submission: Submission) -> Result:
    """For work that is held or on paper: every scored cell waits, beside all that came in."""
    files, notebooks = own_files(submission, rules), {}
    wait, note = BY_HAND, "marked by hand, since no notebook could be graded"
    if paper.is_on_paper(submission.files):
        wait, note = ON_PAPER, paper.REMARK
    waiting = Outcome("waiting", None, "A person marks this from what you handed in.", wait=wait)
    for notebook in rules.master.notebooks:
        work = Work(notebook, as_handed_out(notebook), [], [])
        for own in work.answers.values():
            own.text, own.blank, own.files = "", False, files
        for cell in work.cells if wait is ON_PAPER else ():
            if cell.master and cell.type == "code" and not cell.by_student:
                cell.master = replace(cell.master, source="")  # a hundred draws, and none was run
        outcomes = {
            cell.grade_id: waiting if cell.role == "test" else Outcome("manual", None)
            for cell in notebook.cells
            if cell.points is not None
        }
        sanitiser = Sanitiser(submission.files, "")
        graded = graded_notebook(work, Trace(), outcomes, sanitiser, rules, submission)
        notebooks[notebook.name] = graded
    return Result(notebooks, [note], by_hand=True)


def _notes(work: Work, trace: Trace, one_of_several: bool) -> list[str]:
    prefix = f"{work.notebook.name}: " if one_of_several else ""
    return [_printable(prefix + note) for note in (*work.notes, *notes_on(work, trace))]


def _held(held: Held) -> Result:
    return Result(held=_printable(str(held)), notes=[_printable(held.advice)])


def _printable(text: str) -> str:
    """File names come from students, and go to a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def _require_timestamp(submission: Submission) -> None:
    try:
        submission.timestamp  # noqa: B018
    except ValueError as error:
        raise Held(
            f"`{TIMESTAMP_FILE}` cannot be read ({str(error)[:80]})",
            for_staff="Write it like `2027-01-31 17:00:00 UTC`.",
            for_student="Tell the course staff when you handed in. Nothing else is needed.",
        ) from error


def _less_ignored(submission: Submission, rules: Rules) -> Submission:
    """nbgrader runs the work without the files that the course ignores."""
    patterns = rules.master.settings.get("ignore", ())
    ignored = {
        name: "nbgrader's `ignore` leaves out"
        for name in submission.files
        if not name.endswith(".ipynb") and is_ignored(name, patterns)
    }
    files = {name: content for name, content in submission.files.items() if name not in ignored}
    return replace(submission, files=files, left_out=submission.left_out | ignored)
