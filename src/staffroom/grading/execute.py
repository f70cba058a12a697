"""Run a rebuilt notebook from the top, scoring each test as it comes."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from staffroom.grading import judge
from staffroom.grading.folder import Folder
from staffroom.grading.outputs import Shown
from staffroom.grading.pieces import Piece
from staffroom.grading.session import Account, Session
from staffroom.model import pycode
from staffroom.model.master import Cell, Notebook
from staffroom.model.result import Outcome
from staffroom.model.submission import Rules
from staffroom.sandbox.launcher import Launcher
from staffroom.sandbox.messages import Guards


@dataclass
class Run:
    shown: dict[Piece, Shown] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)


def _to_run(pieces: Sequence[Piece]) -> list[Piece]:
    """The code, less each demo cell that binds no name which a later running cell reads."""
    code = [piece for piece in pieces if piece.type == "code"]
    needed = {n for p in code if p.role == "answer" for n in pycode.names(p.text).reads}
    running = []
    for piece in reversed(code):
        names = pycode.names(piece.source)
        if piece.master and piece.master.demo and needed.isdisjoint(names.binds):
            continue
        if not (piece.master and piece.master.judged):
            needed |= names.reads
        running.append(piece)
    return running[::-1]


def _setup(pieces: Sequence[Piece], notebook: Notebook) -> Guards:
    """What the child's `Shadows` and `Patches` must know: names, and never code."""
    solutions = [cell.source for cell in notebook.with_role("answer") if cell.type == "code"]
    own_statements = (s for source in solutions for s in pycode.statements(source))
    graded = pycode.names_in(s for s in own_statements if not isinstance(s, pycode.Import)).binds
    expected = {name for cell in notebook.cells for name in cell.defines}
    functions = {
        statement.name
        for source in solutions
        for statement in pycode.statements(source)
        if isinstance(statement, pycode.Definition)
    }
    own = [piece for piece in pieces if piece.by_student]
    used = {name for piece in own for name in pycode.names(piece.text).calls}
    imports = [
        statement
        for piece in pieces
        for statement in pycode.statements(piece.text)
        if isinstance(statement, pycode.Import)
    ]
    read = {name for piece in own if piece.master for name in pycode.names(piece.text).attributes}
    used |= read & pycode.names_in(imports).binds
    in_child = [cell for cell in notebook.with_role("test") if not cell.judged]
    trusted = in_child + notebook.with_role("provided")
    modules = sorted({m for cell in trusted for m in pycode.imported_modules(cell.source)})
    used = (used - expected) | (functions & expected)
    return Guards(sorted(used), sorted(graded), modules if in_child else None)


def execute(
    pieces: Sequence[Piece], notebook: Notebook, folder: Folder, rules: Rules, launcher: Launcher
) -> Run:
    run, pieces = Run(), _to_run(pieces)
    setup = _setup(pieces, notebook)
    tests = [(i, p.master) for i, p in enumerate(pieces) if p.master and p.role == "test"]
    answers = {p.master.exercise: p for p in pieces if p.master and p.role == "answer"}
    with closing(Session(launcher, folder, rules.limits, setup, Account(), True)) as session:
        for piece in pieces:
            if piece.master and piece.role == "test":
                outcome, run.shown[piece] = judge.score(piece.master, session, rules.files)
                run.outcomes[piece.master.grade_id] = outcome
            else:
                reads = sorted(pycode.names(piece.source).reads)
                run.shown[piece] = session.run_cell(piece.source, piece.role, reads, lambda _: 1e9)
        for position, test in tests:
            outcome, answer = run.outcomes[test.grade_id], answers.get(test.exercise)
            if outcome.status == "passed" or not answer:
                continue
            if test.judged and _redefined(answer, pieces[position:]):
                again = judge.score(test, session, rules.files)[0]
                outcome = (
                    again if again.status == "passed" or outcome.status == "blank" else outcome
                )
            if outcome.status == "blank" and not answer.blank:
                outcome = _explained(test, outcome, run.shown[answer])
            run.outcomes[test.grade_id] = outcome
    return run


def _redefined(answer: Piece, later: Sequence[Piece]) -> bool:
    """Whether a later cell defines the answer's function, or one that it calls.

    Run All would leave that definition, so a failed test gets a second try with it.
    """
    assert answer.master
    relevant = {*answer.master.defines, *pycode.names(answer.text).calls}
    return any(
        isinstance(statement, pycode.Definition) and statement.name in relevant
        for piece in later
        if piece.by_student and not piece.blank
        for statement in pycode.statements(piece.text)
    )


def _explained(test: Cell, outcome: Outcome, answer: Shown) -> Outcome:
    """Where the answer's own cell broke, that is the reason to give."""
    causes = [f"it {stop}" for stop in answer.stops] + [
        f"{error} (line {error.line})"
        for error in answer.errors
        if error.name != "NotImplementedError"
    ]
    if not causes:
        return outcome
    message = f"The cell of `{test.exercise}` did not finish: {causes[0]}."
    return replace(outcome, status="failed", message=message, hint="The answer's cell did not run.")
