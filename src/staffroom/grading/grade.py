"""Stages 1 to 3 as one function of bytes, so that any executor can run it."""

from dataclasses import replace

from staffroom.course.files import is_ignored
from staffroom.grading import personal
from staffroom.grading.autograded import add_saved_outputs, cap_outputs, to_ipynb
from staffroom.grading.execute import Run, execute
from staffroom.grading.folder import lay_out
from staffroom.grading.locate import Found, locate
from staffroom.grading.pieces import Piece
from staffroom.grading.shown import Showcase
from staffroom.grading.waiting import settle
from staffroom.model.digests import Files, digest
from staffroom.model.errors import Held
from staffroom.model.limits import MEGABYTE
from staffroom.model.master import Notebook
from staffroom.model.result import GradedNotebook, Outcome, Result
from staffroom.model.submission import Rules, Submission
from staffroom.model.timestamps import TIMESTAMP_FILE
from staffroom.sandbox.launcher import Launcher


def grade(rules: Rules, submission: Submission, launcher: Launcher) -> Result:
    try:
        _require_timestamp(submission)
        found = locate(submission, rules.master, rules.limits, rules.files)
        key, notebooks, notes = rules.key(submission), {}, []
        master = personal.as_handed_out(rules.master, {n: f.rebuilt for n, f in found.items()})
        if master is not rules.master:
            rules = replace(rules, master=master)
            found = locate(submission, master, rules.limits, rules.files)
        made: dict[str, bytes] = {}  # as under nbgrader, a notebook finds what those before it made
        for notebook in rules.master.notebooks:
            here = found[notebook.name]
            pieces = here.rebuilt.pieces
            run = _run(here, notebook, rules, _less_ignored(submission, rules), launcher, made)
            made |= run.made
            add_saved_outputs(run, here.rebuilt.placed)
            cap_outputs(run, rules.limits.output_mb * MEGABYTE)
            showcase = Showcase(submission.files, here.path or "")
            showcase.attach_files(pieces)
            notebooks[notebook.name] = GradedNotebook(
                to_ipynb(pieces, notebook, run, key, showcase),
                _outcomes(pieces, run, handed_in=bool(here.path)),
                _answer_digests(pieces),
            )
            here.rebuilt.notes += personal.notes(notebook, here.rebuilt)
            prefix = f"{notebook.name}: " if len(found) > 1 else ""
            notes += [prefix + note for note in (*here.rebuilt.notes, *_run_notes(run))]
        return Result(notebooks, [_printable(note) for note in notes])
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


def _run(
    found: Found,
    notebook: Notebook,
    rules: Rules,
    submission: Submission,
    launcher: Launcher,
    made: Files,
) -> Run:
    if not found.path:
        absent = Outcome("blank", 0, "This notebook was not handed in.")
        return Run(outcomes={test.grade_id: absent for test in notebook.with_role("test")})
    folder = lay_out(rules, submission.files, found.path).with_changes(made)
    run = execute(found.rebuilt, notebook, folder, rules, launcher)
    settle(run, found.rebuilt, notebook, submission.left_out)
    personal.settle_doubts(run, found.rebuilt, notebook, rules.master)
    return run


def _outcomes(pieces: list[Piece], run: Run, handed_in: bool) -> dict[str, Outcome]:
    outcomes = dict(run.outcomes)
    for piece in pieces:
        if (cell := piece.master) and cell.points is not None and cell.role != "test":
            blank = piece.blank or not handed_in
            outcomes[cell.grade_id] = (
                Outcome("blank", 0, "No response.") if blank else Outcome("manual", None)
            )
    return outcomes


def _answer_digests(pieces: list[Piece]) -> dict[str, str]:
    answers = {
        piece.master.grade_id: ""
        if piece.blank
        else digest([piece.text.strip(), repr(piece.pictures)])[:16]
        for piece in pieces
        if piece.master and piece.by_student
    }
    # A task is marked on the notebook as a whole.
    everything = digest(piece.text.strip() for piece in pieces if piece.by_student)[:16]
    tasks = (p.master.grade_id for p in pieces if p.master and p.master.role == "task")
    return answers | dict.fromkeys(tasks, everything)


def _run_notes(run: Run) -> list[str]:
    notes = []
    for piece, shown in run.shown.items():
        where = f"`{piece.master.grade_id or piece.master.id}`" if piece.master else "an extra cell"
        what = where if piece.role == "test" else f"a statement in {where}"
        fate = "was stopped" if piece.role == "test" else "was left out"
        notes += [f"{what} {fate}: it {stop}" for stop in shown.stops]
        if shown.capped:
            notes.append(f"the output of {where} was capped")
    return list(dict.fromkeys(notes))
