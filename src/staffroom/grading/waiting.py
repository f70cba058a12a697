"""Settle each test's outcome: where the grader cannot reproduce a kernel, a person looks."""

import ast
from dataclasses import replace
from pathlib import PurePosixPath

from staffroom.analysis import pycode
from staffroom.grading.execute import Run
from staffroom.grading.outline import outline_of
from staffroom.grading.outputs import Shown
from staffroom.grading.pieces import Rebuilt
from staffroom.grading.reading import StudentCell
from staffroom.model.master import Cell, Notebook
from staffroom.model.result import Outcome, Wait
from staffroom.sandbox.messages import Lack

_PASS_MARK = "✓"  # with which a check reports success
_BY_HAND = "read the answer, and enter the points"


def settle(run: Run, rebuilt: Rebuilt, notebook: Notebook, left_out: dict[str, str]) -> None:
    """Fill in `run.outcomes`. Each test that a waiting exercise has lost waits with it."""
    tests = notebook.with_role("test")
    lost = [t for t in tests if run.verdicts[t.grade_id].outcome.status != "passed"]
    answers = {p.master.exercise: p for p in rebuilt.pieces if p.master and p.role == "answer"}
    saved = {notebook.cells[p.place].id: p.cell for p in rebuilt.placed if p.place is not None}
    waits: dict[str, Wait] = {}
    for test in lost:
        verdict, own = run.verdicts[test.grade_id], saved.get(test.id)
        output, exercise = own.saved.text if own else "", test.exercise or test.id
        if verdict.lack and not _is_the_masters(verdict.lack, verdict.shown, notebook):
            module = verdict.lack.name * (verdict.lack.kind == "module")
            waits.setdefault(exercise, Wait(*_cause(verdict.lack, left_out), output, module))
        elif verdict.visibly and own and _shows_a_pass(own, test):
            cause = "fails a check here that passed in its saved output"
            waits.setdefault(exercise, Wait(cause, _BY_HAND, output))
    run.outcomes = {test.grade_id: run.verdicts[test.grade_id].outcome for test in tests}
    for test in lost:
        outcome, answer = run.outcomes[test.grade_id], answers.get(test.exercise)
        if outcome.status == "blank" and answer and not answer.blank and answer in run.shown:
            outcome = _explained(test, outcome, run.shown[answer])
        if wait := waits.get(test.exercise or test.id):
            message = (
                f"A person judges this, since it {wait.cause}. The grader saw: {outcome.message}"
            )
            outcome = Outcome("waiting", None, message, wait=wait)
        run.outcomes[test.grade_id] = outcome


def _is_the_masters(lack: Lack, test: Shown, notebook: Notebook) -> bool:
    """The solution passes here, so a file that the master names is for the answer to make."""
    if lack.kind not in ("file", "module"):
        return False
    opened_by_test = any(
        error.by_test and error.lack == lack and error.name != NameError.__name__
        for error in test.errors
    )
    return opened_by_test or lack.name in outline_of(notebook).mentioned


def _shows_a_pass(own: StudentCell, test: Cell) -> bool:
    """Whether the student's copy of the test is whole, and ran to its end."""
    saved = own.saved
    passed = _PASS_MARK in saved.text if test.judged else saved.ran and not saved.complained
    if saved.failed or not passed:
        return False
    kept, given = ({ast.dump(s) for s in pycode.statements(t)} for t in (own.text, test.released))
    return bool(given) and given <= kept


def _cause(lack: Lack, left_out: dict[str, str]) -> tuple[str, str]:
    """The cause and the remedy."""
    name = "".join(c for c in lack.name[-100:] if c.isprintable() and c != "`")
    again = "and grade again, or enter the points"
    if lack.kind == "module":
        file = f"{name.replace('.', '/')}.py"
        cause = f"imports `{name}`, which is neither installed nor handed in as `{file}`"
        return cause, f"install it or add the file {again}"
    if lack.kind == "file":
        why = (why for path, why in left_out.items() if name.endswith(PurePosixPath(path).name))
        if reason := next(why, ""):
            return f"needs `{name}`, which {reason}", f"replace it or raise the limit {again}"
        if name.startswith("/"):
            return f"needs `{name}`, which is on the student's own computer", _BY_HAND
        what = f"`{name}`, which" if name else "a file that"
        return f"needs {what} was not handed in", f"add it to the student's folder {again}"
    return {
        "network": "uses the network, which the grader has not",
        "keyboard": "asks for input, which nobody types under the grader",
        "permission": f"needs access that the sandbox refuses{f', to `{name}`' * bool(name)}",
    }[lack.kind], _BY_HAND


def _explained(test: Cell, outcome: Outcome, answer: Shown) -> Outcome:
    """Where the answer's own cell broke, that is the reason to give."""
    causes = [f"it {stop}" for stop in answer.stops] + [
        f"{error} (line {error.line})"
        for error in answer.errors
        if error.name != NotImplementedError.__name__
    ]
    if not causes:
        return outcome
    message = f"The cell of `{test.exercise}` did not finish: {causes[0]}."
    return replace(outcome, status="failed", message=message, hint="The answer's cell did not run.")
