"""Stage 3: score one test cell."""

import ast
import marshal
import re
import sys
import tempfile
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType

from lowrank.checks.outcome import CheckFailed, NotAttempted
from lowrank.checks.runner import Failures, answers_from
from lowrank.checks.workspace import Workspace
from staffroom.analysis import pycode
from staffroom.grading.folder import lay_out, readdressed
from staffroom.grading.outline import Test
from staffroom.grading.outputs import Shown
from staffroom.grading.session import Session
from staffroom.grading.transcripts import Transcripts
from staffroom.model.digests import digest
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.master import Cell
from staffroom.model.result import Outcome
from staffroom.model.submission import Rules
from staffroom.sandbox.capture import TEST_FILENAME
from staffroom.sandbox.messages import Lack, RunTest
from staffroom.sandbox.supervisor import OutOfTime, Stopped

_ONE_AT_A_TIME = threading.Lock()  # the working directory is shared by threads
_SILENCED = re.compile(r";[ \t]*(#.*)?$")
_NUMPY_NUMBER = re.compile(r"np\.\w+\((.*)\)")  # as NumPy 2 shows one, which nbgrader misreads


@dataclass(frozen=True)
class Verdict:
    """One try of one test."""

    outcome: Outcome
    shown: Shown = field(default_factory=Shown)
    absent: bool = False  # it found no answer to judge
    visibly: bool = False  # it failed in a part that the student could run
    out_of_time: bool = False
    lack: Lack | None = None


_transcripts = Transcripts[tuple[Verdict, Failures]]()


def score(
    cell: Cell, test: Test, session: Session, rules: Rules, wait: float, limit: float
) -> Verdict:
    """`wait` is how long to give it, which is less than its `limit` if that was used up before."""
    met = len(session.lacks)
    try:
        if cell.judged:
            verdict = _checked(cell, test, session, rules, wait, limit)
        else:
            request = RunTest(
                _compiled_for_child(readdressed(cell.source, rules)),
                sorted(test.names),
                cell.released,
            )
            verdict = _inside(cell, test, session.run_test(request, wait))
    except Stopped as stop:
        late = isinstance(stop, OutOfTime)
        hurried = late and wait < limit and not (cell.judged and session.returned)
        why = str(OutOfTime(limit) if late else stop) + " in an earlier test" * hurried
        message = f"`{cell.exercise or cell.grade_id}` was stopped. It {why}."
        outcome = Outcome("failed", 0, message, f"It {OutOfTime(limit) if late else stop}.")
        verdict = Verdict(outcome, Shown(stops=[why]), visibly=not cell.hidden, out_of_time=late)
    if verdict.outcome.status != "passed" and session.lacks[met:]:
        return replace(verdict, lack=session.lacks[met])
    return verdict


def _checked(
    cell: Cell, test: Test, session: Session, rules: Rules, wait: float, limit: float
) -> Verdict:
    earlier = {names: by for names, by in session.failures.items() if test.names.issuperset(names)}

    def run(workspace: Workspace) -> tuple[Verdict, Failures]:
        failures = earlier.copy()
        return _outside(cell, test, workspace, failures, rules), failures

    key = digest((rules.circumstances, cell.grade_id, test.preamble, cell.source, repr(earlier)))
    verdict, failures = session.judge(partial(_transcripts.run, key, run, session), wait, limit)
    session.failures = {n: by for n, by in session.failures.items() if n not in earlier} | failures
    return replace(verdict, shown=Shown())


@lru_cache(maxsize=512)
def compiled(source: str, filename: str) -> CodeType:
    return compile(pycode.parse(source) or source, filename, "exec")


@contextmanager
def beside(rules: Rules) -> Iterator[None]:
    """Let a test open and import the assignment's side files, in a copy of the judge's own."""
    if not rules.files:
        yield
        return
    copy = lay_out(rules, {}, "")
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory() as root, ExitStack() as stack:
        copy.write(Path(root))
        stack.enter_context(chdir(folder := str(Path(root, copy.home))))
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            sys.path.remove(folder)
            for name, module in list(sys.modules.items()):
                if str(vars(module).get("__file__")).startswith(folder):
                    del sys.modules[name]


def _lines_of(error: BaseException | None) -> set[int]:
    """The lines of the test that were under way."""
    if error is None:
        return set()
    stack = traceback.walk_tb(error.__traceback__)
    lines = {line for frame, line in stack if frame.f_code.co_filename == TEST_FILENAME}
    return lines | _lines_of(error.__cause__)


def _outside(
    test: Cell, outline: Test, workspace: Workspace, failures: Failures, rules: Rules
) -> Verdict:
    variables = {"__name__": "test"}
    try:
        with (
            beside(rules),
            answers_from(workspace, failures),
            warnings.catch_warnings(action="ignore"),
        ):
            with redirect_stdout(None):
                exec(compiled(readdressed(outline.preamble, rules), "<preamble>"), variables)
            exec(compiled(readdressed(test.source, rules), TEST_FILENAME), variables)
    except (NotAttempted, CheckFailed) as failure:
        visibly = outline.hidden_lines.isdisjoint(_lines_of(failure))
        if isinstance(failure, CheckFailed):
            return Verdict(Outcome("failed", 0, str(failure), failure.hint), visibly=visibly)
        return Verdict(Outcome("blank", 0, str(failure)), absent=True, visibly=visibly)
    except OSError:
        raise
    except Exception as error:
        raise StaffroomError(
            f"The test cell `{test.grade_id}` is itself broken ({type(error).__name__}: {error}). "
            "Mend it in source/, then run `staffroom release`."
        ) from error
    return Verdict(Outcome("passed", test.points or 0))


def _inside(test: Cell, outline: Test, shown: Shown) -> Verdict:
    outcome = _as_nbgrader_would(test, shown)
    if not shown.errors:
        return Verdict(outcome, shown)
    error = shown.errors[0]
    absent = outcome.status == "blank" or error.name == NameError.__name__
    return Verdict(outcome, shown, absent, visibly=error.line not in outline.hidden_lines)


@lru_cache(maxsize=512)
def _compiled_for_child(source: str) -> list[bytes]:
    """Bytecode for the cell's statements, then for its final expression. No source is sent."""
    invalid = pycode.parse(source) is None
    body = pycode.statements("raise SyntaxError('in the test cell')" if invalid else source)
    parts: list[tuple[ast.Module | ast.Expression, str]] = [(ast.Module(body, []), "exec")]
    if body and isinstance(body[-1], ast.Expr) and not _SILENCED.search(source.rstrip()):
        parts = [(ast.Module(body[:-1], []), "exec"), (ast.Expression(body[-1].value), "eval")]
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with warnings.catch_warnings(action="ignore"):
        codes = [compile(tree, TEST_FILENAME, mode, flags, optimize=0) for tree, mode in parts]
    return [marshal.dumps(code) for code in codes]


def _as_nbgrader_would(test: Cell, shown: Shown) -> Outcome:
    points = test.points or 0
    if shown.errors:
        error = shown.errors[0]
        if error.name == "NotImplementedError":
            return Outcome("blank", 0, "Not attempted.")
        line = "".join(test.source.splitlines()[error.line - 1 : error.line]).strip()
        if not test.hidden or (line and line in map(str.strip, test.released.splitlines())):
            hint = error.text if error.by_test else error.name
            return Outcome("failed", 0, f"`{line}` failed. {error}", hint)
        # Only the instructor's own message is safe: a library's would show the expected values.
        hint = error.text if error.by_test and error.name == "AssertionError" else ""
        return Outcome("failed", 0, f"A hidden test failed ({error.name}). {hint}".strip(), hint)
    if shown.complained:
        return Outcome("failed", 0, "The test reported a failure.")
    earned = -1.0
    from_numpy = _NUMPY_NUMBER.fullmatch(shown.value or "")
    with suppress(ValueError):
        earned = float(from_numpy[1] if from_numpy else shown.value or "")
    if earned > points and not from_numpy:
        raise Held(
            f"the test `{test.grade_id}` ends in {earned:g}, which nbgrader reads as its score, "
            f"but it is worth {points:g}",
            for_staff="Mend the test, then run `staffroom release`.",
            for_student="One of the course's own tests needs mending. Tell the course staff. "
            "Your notebook can stay as it is.",
            private=True,
        )
    if 0 <= earned < points:
        return Outcome(
            "partial" if earned else "failed", earned, f"Earned {earned:g} of {points:g}."
        )
    return Outcome("passed", points)
