"""Stage 3: score one test cell."""

import ast
import marshal
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType

from lowrank.checks.outcome import CheckFailed, NotAttempted
from lowrank.checks.runner import answers_from
from staffroom.course.files import write_tree
from staffroom.grading.outputs import Shown
from staffroom.grading.session import Session
from staffroom.model import pycode
from staffroom.model.digests import Files
from staffroom.model.errors import Held, StaffroomError
from staffroom.model.master import Cell
from staffroom.model.result import Outcome
from staffroom.sandbox.capture import TEST_FILENAME
from staffroom.sandbox.messages import RunTest
from staffroom.sandbox.supervisor import Stopped

_ONE_AT_A_TIME = threading.Lock()  # the working directory is shared by threads


def score(test: Cell, session: Session, course_files: Files) -> tuple[Outcome, Shown]:
    limits = session.limits
    try:
        if test.judged:
            outside = partial(_judge_outside, test, session, course_files)
            return session.judge(outside, limits.check_seconds), Shown()
        reads = sorted(pycode.names(test.source).reads)
        request = RunTest(_compiled_for_child(test.source), reads, test.released)
        shown = session.run_test(request, limits.cell_seconds)
        return _as_nbgrader_would(test, shown), shown
    except Stopped as stop:
        message = f"`{test.exercise or test.grade_id}` was stopped. It {stop}."
        return Outcome("failed", 0, message, f"It {stop}."), Shown(stops=[str(stop)])


@lru_cache(maxsize=512)
def _compiled(source: str) -> CodeType:
    return compile(pycode.parse(source) or source, TEST_FILENAME, "exec")


@contextmanager
def _beside(files: Files) -> Iterator[None]:
    """Let a test open and import the assignment's side files, in a copy of the judge's own."""
    if not files:
        yield
        return
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_tree(Path(folder), files)
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            sys.path.remove(folder)
            for name, module in list(sys.modules.items()):
                if str(vars(module).get("__file__")).startswith(folder):
                    del sys.modules[name]


def _judge_outside(test: Cell, session: Session, course_files: Files) -> Outcome:
    variables = {"__name__": "test"}
    try:
        with _beside(course_files), answers_from(session), warnings.catch_warnings(action="ignore"):
            exec(_compiled(test.preamble or ""), variables)
            exec(_compiled(test.source), variables)
    except NotAttempted as blank:
        return Outcome("blank", 0, str(blank))
    except CheckFailed as failure:
        return Outcome("failed", 0, str(failure), failure.hint)
    except OSError:
        raise
    except Exception as error:
        raise StaffroomError(
            f"The test cell `{test.grade_id}` is itself broken ({type(error).__name__}: {error}). "
            "Mend it in source/, then run `staffroom release`."
        ) from error
    return Outcome("passed", test.points or 0)


@lru_cache(maxsize=512)
def _compiled_for_child(source: str) -> list[bytes]:
    """Bytecode for the cell's statements, then for its final expression. No source is sent."""
    invalid = pycode.parse(source) is None
    body = pycode.statements("raise SyntaxError('in the test cell')" if invalid else source)
    parts: list[tuple[ast.Module | ast.Expression, str]] = [(ast.Module(body, []), "exec")]
    if body and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";"):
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
    with suppress(ValueError):
        earned = float(shown.value or "")
    if earned > points:
        raise Held(
            f"the test `{test.grade_id}` ends in {earned:g}, which nbgrader reads as its score, "
            f"but it is worth {points:g}. Mend the test, then run `staffroom release`."
        )
    if 0 <= earned < points:
        return Outcome(
            "partial" if earned else "failed", earned, f"Earned {earned:g} of {points:g}."
        )
    return Outcome("passed", points)
