"""Run a notebook as its author's kernel would. Repairs come after, and only give points back.

Each statement, plain test and call from a check gets its whole time limit, but a function whose
first call from a check runs out of time is not called again.
"""

from contextlib import closing
from dataclasses import dataclass, field

from staffroom.analysis import pycode
from staffroom.grading.decide.points import deserves_another_try
from staffroom.grading.idle import without_idle
from staffroom.grading.match.work import Work
from staffroom.grading.plan import Step, all_steps
from staffroom.grading.run import judge
from staffroom.grading.run.folder import Folder, readdressed
from staffroom.grading.run.order import is_mended_below
from staffroom.grading.run.session import Session, Usage
from staffroom.grading.trace import CellRun, TestRun, Trace
from staffroom.model.answer import GradedCell
from staffroom.model.master import Cell
from staffroom.model.submission import Rules
from staffroom.sandbox.launcher import Launcher
from staffroom.sandbox.libraries import is_heavy
from staffroom.sandbox.messages import Guards, Manner

MAX_RENAMINGS = 5  # each runs the notebook again

_STAND_IN = """from unittest.mock import Mock as _Mock
{name} = _Mock(side_effect=RuntimeError("`{name}` {stop} in an earlier test"))"""


def run(
    work: Work, folder: Folder, rules: Rules, launcher: Launcher, after_hidden_test: bool
) -> Trace:
    """`after_hidden_test` is whether the folder may hold what one wrote."""
    usage = Usage()
    is_last = work.notebook.name == rules.master.notebooks[-1].name

    def run_pass(steps: list[Step], trace: Trace, repairing: bool) -> Session:
        manner = Manner(_guards(steps, work, rules), repairing, work.python)
        modules = (m for s in steps if s.statements for m in pycode.imported_modules(s.source))
        session = Session(launcher, is_heavy(modules), folder, rules.limits, manner, usage)
        with closing(session):
            _Pass(steps, work, rules, session, trace, after_hidden_test).perform()
            if not (is_last or repairing):
                trace.made = session.finish_with_files()
        return session

    as_typed = all_steps(work, repairing=False)
    steps = without_idle(as_typed, work)
    for _ in range(MAX_RENAMINGS):
        trace = Trace()
        first = run_pass(steps, trace, repairing=False)
        fuller = folder.with_renamed(first.unavailable, work.outline.mentioned)
        if fuller == folder:
            break
        folder = fuller
    if any(deserves_another_try(work, trace, test) for test in work.notebook.with_role("test")):
        repaired = all_steps(work, repairing=True)
        needed = steps if repaired == as_typed else without_idle(repaired, work)
        if first.mishap or needed != steps:
            run_pass(needed, trace, repairing=True)
    return trace


def _guards(steps: list[Step], work: Work, rules: Rules) -> Guards:
    outline = work.outline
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
    work: Work
    rules: Rules
    session: Session
    trace: Trace
    after_hidden_test: bool
    too_early: list[Step] = field(default_factory=list)  # they read a name before its definition

    def perform(self) -> None:
        cells: dict[GradedCell, CellRun] = {}
        positions: dict[str, int] = {}  # of each test's last copy
        for position, step in enumerate(self.steps):
            cell = step.graded.master
            if cell and cell.is_skipped(self.rules.master):
                if step.role == "test":  # nbgrader finds no error in it
                    self.trace.tests[cell.grade_id].append(TestRun())
            elif cell and step.role == "test":
                self._test(cell, repaired=self.session.repairing)
                positions[cell.grade_id] = position
            else:
                ran = self._cell(step)
                cells.setdefault(step.graded, CellRun()).add(ran)
                if _misses_a_name(ran):
                    self.too_early.append(step)
        self.trace.cells |= cells
        self._try_again_at_the_end(positions)

    def _try_again_at_the_end(self, positions: dict[str, int]) -> None:
        """For tests whose answer, or a helper of it, is defined or mended further down."""
        tests = [
            test
            for test in self.work.notebook.with_role("test")
            if test.grade_id in positions
            and deserves_another_try(self.work, self.trace, test)
            and is_mended_below(
                self.work, self.trace, self.steps, positions[test.grade_id], self.too_early
            )
        ]
        if not tests:
            return
        waiting = self.too_early
        for step in [*waiting, *reversed(waiting)]:  # one may need another from either side
            if step in waiting and not _misses_a_name(self._cell(step)):
                waiting.remove(step)
        for test in tests:
            self._test(test, repaired=True)

    def _cell(self, step: Step) -> CellRun:
        assert step.role != "test"
        reads = sorted(pycode.names(step.source).reads) if step.role == "provided" else []
        ran = self.session.run_cell(readdressed(step.source, self.rules), step.role, reads)
        ran.after_hidden_test = self.after_hidden_test
        return ran

    def _test(self, cell: Cell, repaired: bool) -> None:
        test, tries = self.work.outline.tests[cell.grade_id], self.trace.tests[cell.grade_id]
        # Of the copies of a value's check, the last that finds a value counts.
        wanted = (
            not tries
            or deserves_another_try(self.work, self.trace, cell)
            or (test.of_a_value and not repaired)
        )
        if not wanted and cell.judged:
            return  # whereas a plain test may set something up for the next
        self.after_hidden_test |= cell.hidden
        self.session.has_met_hidden_test = self.after_hidden_test
        typed = "\n".join(each.text for each in self.work.cells if each.type == "code")
        ran = judge.run_test(cell, test, self.session, self.rules, typed)
        ran.repaired, ran.after_hidden_test = repaired, self.after_hidden_test
        if wanted:
            tries.append(ran)
        if cell.judged and ran.out_of_time:
            for name in sorted(test.functions - self.session.usage.returned):
                self.session.run_cell(_STAND_IN.format(name=name, stop=ran.stops[0]), "answer", [])


def _misses_a_name(ran: CellRun) -> bool:
    return any(error.name == NameError.__name__ for error in ran.errors)
