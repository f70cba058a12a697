"""Run a notebook as its author's kernel would. Repairs come after, and only give points back."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain

from staffroom.analysis import pycode
from staffroom.analysis.flow import Flow, overlap
from staffroom.grading import judge
from staffroom.grading.folder import Folder, readdressed
from staffroom.grading.judge import Verdict
from staffroom.grading.outline import Outline, outline_of
from staffroom.grading.outputs import Shown
from staffroom.grading.pieces import Piece, Rebuilt
from staffroom.grading.plan import Step, plan
from staffroom.grading.session import Account, Session
from staffroom.model.master import Cell, Notebook
from staffroom.model.result import Outcome
from staffroom.model.submission import Rules
from staffroom.sandbox.launcher import Launcher
from staffroom.sandbox.libraries import is_heavy
from staffroom.sandbox.messages import Guards

SCRATCH_SECONDS = 2  # at least, for a statement that can change no score
SECOND_WAIT_SECONDS = 1  # at least, for a test of what has run out of time before
MAX_RENAMINGS = 5  # each runs the notebook again


@dataclass
class Run:
    shown: dict[Piece, Shown] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # once it is settled which wait
    made: dict[str, bytes] = field(default_factory=dict)  # files for the notebooks that follow


def execute(
    rebuilt: Rebuilt, notebook: Notebook, folder: Folder, rules: Rules, launcher: Launcher
) -> Run:
    outline, account = outline_of(notebook), Account()
    tested = frozenset().union(*(test.names for test in outline.tests.values()))
    steps = plan(rebuilt, notebook, tested, repairing=False)
    guards = _guards(steps, outline, rules)

    def attempt(steps: list[Step], run: Run, repairing: bool, patient: bool) -> _Pass:
        heavy = is_heavy(chain(*(pycode.imported_modules(s.source) for s in steps if s.statements)))
        session = Session(launcher, folder, rules.limits, guards, account, repairing, heavy)
        session.wants_files = notebook.name != rules.master.notebooks[-1].name
        with closing(session):
            return _Pass(steps, run, session, outline, rules, patient).perform(repairing)

    patient = False
    for _ in range(MAX_RENAMINGS):
        first = attempt(steps, run := Run(), False, patient)
        fuller = folder.with_renamed(first.session.lacks, outline.mentioned)
        if first.hurried and any(_may_need_more_time(v, folder) for v in run.verdicts.values()):
            patient = True
            account.stopped.clear()
        elif len(fuller.files) == len(folder.files):
            break
        folder = fuller
    run.made = first.session.made
    if any(map(first.deserves_another_try, notebook.with_role("test"))):
        repaired = plan(rebuilt, notebook, tested, repairing=True)
        if first.session.mishap or repaired != steps:
            guards = _guards(repaired, outline, rules)
            attempt(repaired, run, True, patient)
    return run


def _may_need_more_time(verdict: Verdict, folder: Folder) -> bool:
    """A statement that was hurried may have been making a file, or preparing a module."""
    failed = verdict.outcome.status == "failed" and not verdict.out_of_time
    return bool(verdict.lack) or (failed and any(name.endswith(".py") for name in folder.files))


def _guards(steps: list[Step], outline: Outline, rules: Rules) -> Guards:
    own = [s for step in steps if step.role in ("answer", "extra") for s in step.statements]
    imported = {n for step in steps for s in step.statements if s.kind == "import" for n in s.binds}
    used = {name for s in own for name in s.calls | (s.attributes & imported)}
    return Guards(
        sorted((used - outline.asked_for) | outline.functions),
        sorted(outline.graded),
        outline.guarded_modules,
        rules.master.settings.get("ignore_stderr", ""),
        outline.used_by_solutions,
        outline.bound_by_solutions,
    )


@dataclass
class _Pass:
    """One run from the top."""

    steps: list[Step]
    run: Run
    session: Session
    outline: Outline
    rules: Rules
    patient: bool  # whether every statement gets its full time
    hurried: bool = False
    ending: set[str] = field(default_factory=set)  # functions that a test has seen return
    stuck: set[str] = field(default_factory=set)  # functions that have never come back

    def perform(self, repairing: bool) -> "_Pass":
        shown: dict[Piece, Shown] = {}
        unmet: list[Step] = []  # cells that read a name before its definition
        judged: dict[str, tuple[Cell, int]] = {}
        skip_tag = self.rules.master.settings.get("skip_tag", "skip-execution")
        for position, step in enumerate(self.steps):
            cell = step.piece.master
            if cell and skip_tag in cell.metadata.get("tags", ()):
                if step.role == "test":  # nbgrader finds no error in it
                    self.run.verdicts[cell.grade_id] = Verdict(Outcome("passed", cell.points or 0))
            elif cell and step.role == "test":
                self._judge(step.piece, cell, again=repairing)
                judged[cell.grade_id] = cell, position
            else:
                shown[step.piece] = _joined(shown.get(step.piece), latest := self._run(step))
                unmet += [step] * _misses_a_name(latest)
        self.run.shown |= shown
        late = [
            (self.steps[position].piece, cell)
            for cell, position in judged.values()
            if self.deserves_another_try(cell) and self._is_mended(cell, position, unmet)
        ]
        for step in [*unmet, *reversed(unmet)] if late else ():
            if step in unmet and not _misses_a_name(self._run(step)):
                unmet.remove(step)
        for piece, cell in late:
            self._judge(piece, cell, again=True)
        return self

    @cached_property
    def _flow(self) -> Flow:
        return Flow(statement for step in self.steps for statement in step.statements)

    @cached_property
    def _scoring(self) -> set[str]:
        """Each name that a test, or a marker of code, may depend on."""
        marked = (step.binds for step in self.steps if _is_marked(step))
        names = (test.names for test in self.outline.tests.values())
        return self._flow.behind(frozenset().union(*names, *marked))

    def _run(self, step: Step) -> Shown:
        assert step.role != "test"
        for name in list(self.stuck):  # it, or a helper of it, may be mended
            own = (statement.binds for statement in step.statements if statement.kind != "import")
            if name in step.binds or not self._flow.used_by([name]).isdisjoint(chain(*own)):
                self.stuck.remove(name)
        reads = sorted(pycode.names(step.source).reads) if step.role == "provided" else []
        shown = self.session.run_cell(
            readdressed(step.source, self.rules), step.role, reads, partial(self._allowance, step)
        )
        self.hurried |= bool(shown.stops) and not self.patient
        return shown

    def _allowance(self, step: Step, index: int) -> float:
        """A statement gets its full time only where that could change a score."""
        full = self.rules.limits.cell_seconds
        if self.patient or index not in range(len(step.statements)):
            return full
        statement, flow = step.statements[index], self._flow
        matters = (
            statement.kind == "import"
            or _is_marked(step)
            or (step.role == "provided" and self.outline.guarded_modules is not None)
            or overlap(statement.binds | flow.changed_by(statement), self._scoring)
        )
        if matters and self.stuck.isdisjoint(flow.used_by(statement.reads)):
            return full
        return max(SCRATCH_SECONDS, full / 15)

    def deserves_another_try(self, cell: Cell) -> bool:
        """A choice or a number gets one value, so only one that had none is tried again."""
        verdict = self.run.verdicts[cell.grade_id]
        if self.outline.tests[cell.grade_id].of_a_value:
            return verdict.absent
        return verdict.outcome.status != "passed"

    def _is_mended(self, cell: Cell, position: int, unmet: list[Step]) -> bool:
        """Whether something that a test depends on is defined further down."""
        later = self.steps[position + 1 :]
        if not cell.judged:  # later exercises may put the same names to other uses
            if not self.run.verdicts[cell.grade_id].absent:
                return False
            later = [s for s in later if s.role != "answer" or _exercise(s) == cell.exercise]
        bound = frozenset().union(*(step.binds for step in (*later, *unmet) if step.role != "test"))
        names = self.outline.tests[cell.grade_id].names
        behind = self._flow.behind(names)
        # Importing a library once more mends nothing that already had it.
        above = (s for step in self.steps[:position] for s in step.statements if s.kind == "import")
        return overlap(bound - (frozenset().union(*(s.binds for s in above)) - names), behind)

    def _judge(self, piece: Piece, cell: Cell, again: bool) -> None:
        test, limits = self.outline.tests[cell.grade_id], self.rules.limits
        earlier = self.run.verdicts.get(cell.grade_id)
        # Of the copies of a value's check, the last that finds a value counts.
        counts = not earlier or self.deserves_another_try(cell) or (test.of_a_value and not again)
        if not counts and cell.judged:
            return  # whereas a plain test may set something up for the next
        seconds = limits.check_seconds if cell.judged else limits.cell_seconds
        # A plain test shows no progress, so a slow answer cannot be told from an endless one.
        stuck = (
            cell.judged and self.stuck and not self.stuck.isdisjoint(self._flow.used_by(test.names))
        )
        slow = bool(earlier and earlier.out_of_time and self.session.repairing)
        wait = min(seconds, max(SECOND_WAIT_SECONDS, seconds / 10)) if stuck or slow else seconds
        verdict = judge.score(cell, test, self.session, self.rules, wait, seconds)
        if cell.judged and self.session.returned:
            self.ending |= test.functions
            self.stuck -= test.functions
        elif verdict.out_of_time:
            self.stuck |= test.functions - self.ending
        if counts and (not earlier or _replaces(verdict, earlier, test.of_a_value)):
            self.run.verdicts[cell.grade_id], self.run.shown[piece] = verdict, verdict.shown


def _replaces(verdict: Verdict, earlier: Verdict, of_a_value: bool) -> bool:
    if (verdict.outcome.score or 0) > (earlier.outcome.score or 0):
        return True
    if verdict.outcome.status == "passed" or (verdict.lack and not earlier.lack):
        return True
    return not verdict.absent and (of_a_value or (earlier.absent and not earlier.lack))


def _exercise(step: Step) -> str:
    return step.piece.master.exercise if step.piece.master else ""


def _is_marked(step: Step) -> bool:
    """Whether a person marks this code by what it shows."""
    return step.role == "answer" and bool(step.piece.master and step.piece.master.points)


def _misses_a_name(shown: Shown) -> bool:
    return any(error.name == NameError.__name__ for error in shown.errors)


def _joined(first: Shown | None, second: Shown) -> Shown:
    if first is None:
        return second
    return replace(
        first,
        outputs=first.outputs + second.outputs,
        errors=first.errors + second.errors,
        stops=first.stops + second.stops,
        capped=first.capped or second.capped,
    )
