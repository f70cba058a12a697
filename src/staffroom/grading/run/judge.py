"""Run one test cell: a `@check` here, outside the student's process, and any other inside it."""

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
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType
from typing import Any

from lowrank.checks.drawings import Easel
from lowrank.checks.outcome import CheckFailed, NotAttempted, Unclear, Unfinished
from lowrank.checks.personal import PersonalQuestion
from lowrank.checks.runner import answers_from, check
from lowrank.student_ids import STUDENT_ID, plain_id
from staffroom.analysis import pycode
from staffroom.grading.outline import Test
from staffroom.grading.run.folder import lay_out, readdressed
from staffroom.grading.run.session import Session
from staffroom.grading.trace import Complaint, Numbers, TestRun
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Cell
from staffroom.model.submission import Rules
from staffroom.sandbox.capture import TEST_FILENAME
from staffroom.sandbox.messages import RunTest
from staffroom.sandbox.supervisor import OutOfTime, Stopped

_ONE_AT_A_TIME = threading.Lock()  # the working directory is shared by threads
_SILENCED = re.compile(r";[ \t]*(#.*)?$")


def run_test(cell: Cell, test: Test, session: Session, rules: Rules, typed: str) -> TestRun:
    """`typed` is all the student's code."""
    already_met = len(session.unavailable)
    try:
        if cell.judged:
            judging = partial(_check, cell, test, session, rules, typed)
            ran, session.failures = session.run_check(cell.id, test.functions, judging)
        else:
            code = _compiled_for_child(readdressed(cell.source, rules))
            ran = session.run_test(cell.id, RunTest(code, sorted(test.names), cell.released))
    except Stopped as stop:
        ran = TestRun(stops=[str(stop)], out_of_time=isinstance(stop, OutOfTime))
        ran.line = test.visible_lines + 1 if cell.hidden else 0
    ran.unavailable = next(iter(session.unavailable[already_met:]), None)
    return ran


def _check(
    cell: Cell, test: Test, session: Session, rules: Rules, typed: str
) -> tuple[TestRun, Any]:
    """Also the session's failures so far, which must stay as they were if the child is stopped."""
    variables: dict[str, Any] = {"__name__": "test"}
    ran, failures = TestRun(), session.failures.copy()
    with (
        beside(rules),
        answers_from(session, failures, test.functions, typed) as awards,
        warnings.catch_warnings(action="ignore"),
        Easel(),
    ):
        try:
            with redirect_stdout(None):
                exec(compiled(readdressed(test.preamble, rules), "<preamble>"), variables)
            exec(compiled(readdressed(cell.source, rules), TEST_FILENAME), variables)
            ran.value = repr(min(awards)) if awards else None
        except CheckFailed as failure:
            unclear = isinstance(failure, Unclear)
            ran.complaint = Complaint(str(failure), failure.hint, unclear=unclear)
            ran.line = _last_line(failure)
        except NotAttempted as failure:
            ran.complaint = Complaint(str(failure), not_attempted=True)
            ran.line = _last_line(failure)
        except OSError:
            raise
        except Exception as error:
            raise StaffroomError(
                f"The test cell `{cell.grade_id}` is itself broken ({type(error).__name__}: "
                f"{error}). Mend it in source/, then run `staffroom release`."
            ) from error
        if STUDENT_ID in test.names:
            ran.numbers = _numbers(variables)
    return ran, failures


def _numbers(variables: dict[str, Any]) -> Numbers:
    """The numbers that a check with these variables draws for the student."""
    typed = [""]
    with suppress(Unfinished):
        check(lambda student_id: typed.append(plain_id(student_id)))
    student = typed[-1]
    questions = [value for value in variables.values() if isinstance(value, PersonalQuestion)]
    return Numbers(student, [question.describe(student) for question in questions if student])


def _last_line(error: BaseException | None) -> int:
    """The furthest line of the test that was under way."""
    if error is None:
        return 0
    stack = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in stack if frame.f_code.co_filename == TEST_FILENAME]
    return max([*lines, _last_line(error.__cause__)])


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
