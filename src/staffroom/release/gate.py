"""Grade the solution, the untouched release and the bank, and expect the right marks."""

import ast
from collections.abc import Iterator

from staffroom.analysis import pycode
from staffroom.course.bank import Answer
from staffroom.model.filled_in import fill_in, solved
from staffroom.model.master import Cell, Master
from staffroom.model.result import Outcome, Result
from staffroom.model.submission import Rules, Submission
from staffroom.release.findings import Finding
from staffroom.runners.canary import solution, solution_faults
from staffroom.runners.pool import Pool

MIN_RIGHT, MIN_WRONG = 2, 4
# Released banks list results of a complex type as wrong. With no imaginary part, they are right.
_ONCE_WRONG = "complex numbers"


def _shape(source: str) -> list[str]:
    """The code of a cell's functions, without comments, docstrings or layout."""
    return [
        ast.dump(statement)
        for function in pycode.statements(source)
        if isinstance(function, ast.FunctionDef)
        for statement in function.body[ast.get_docstring(function) is not None :]
    ]


def _bank_faults(master: Master, bank: list[Answer]) -> Iterator[Finding]:
    cells = [cell for notebook in master.notebooks for cell in notebook.cells]
    folder = f"answers/{master.assignment}"
    tested = {cell.exercise for cell in cells if cell.role == "test"}
    for exercise in sorted({answer.exercise for answer in bank} - tested):
        yield Finding(
            "wrong",
            f"{folder}/{exercise}.py: no tested answer has that grade id. Rename or remove it.",
        )
    judged = {cell.exercise for cell in cells if cell.judged}
    for cell in cells:
        if cell.role == "answer" and cell.exercise in judged and (solution := _shape(cell.source)):
            own = [answer for answer in bank if answer.exercise == cell.exercise]
            right = len({tuple(_shape(a.source)) for a in own if a.right} - {tuple(solution)})
            wrong = sum(not answer.right for answer in own)
            if right < MIN_RIGHT or wrong < MIN_WRONG:
                yield Finding(
                    "weak",
                    f"cell `{cell.grade_id}`: to prove its check, {folder}/{cell.grade_id}.py "
                    f"needs {MIN_RIGHT} right answers unlike the solution and {MIN_WRONG} "
                    f"wrong ones, and has {right} and {wrong}.",
                )


def _loses(outcome: Outcome, best: Outcome) -> bool:
    """A test may give the solution itself only part of its points."""
    if outcome.status == best.status == "partial":
        return (outcome.score or 0) < (best.score or 0)
    return outcome.status != "passed"


def _answer_faults(
    answer: Answer, tests: list[tuple[Cell, Outcome]], best: dict[str, Outcome]
) -> Iterator[str]:
    kind = "right" if answer.right else "wrong"
    who = f"cell `{answer.exercise}`: the {kind} answer “{answer.title}”"
    lost = [(cell, outcome) for cell, outcome in tests if _loses(outcome, best[cell.id])]
    own = [outcome for cell, outcome in lost if cell.exercise == answer.exercise]
    if not lost and answer.hint == _ONCE_WRONG:
        return
    if answer.right and lost:
        yield f"{who} fails `{lost[0][0].grade_id}`: {lost[0][1].message}"
    elif not answer.right and not any(
        cell.points for cell, _ in lost if cell.exercise == answer.exercise
    ):
        yield (
            f"{who} loses no points. Add a test that catches it; or, if you mean to accept it, "
            f"change its `wrong:` to `right:` in the bank's {answer.exercise}.py, or delete it."
        )
    elif not answer.right and not any(
        answer.hint in o.message or answer.hint in o.hint for o in own
    ):
        yield f"{who} should get the hint “{answer.hint}”, but gets: {own[0].message}"
    elif others := [c for c, _ in lost if c.exercise != answer.exercise and c.judged]:
        yield f"{who} also costs `{others[0].grade_id}`. No solution may call another exercise."


def _extreme_findings(master: Master, solved: Result, untouched: Result) -> Iterator[Finding]:
    yield from (Finding("wrong", fault) for fault in solution_faults(master, solved))
    if untouched.held:
        yield Finding("wrong", f"the untouched release cannot be graded: {untouched.held}")
    for cell, outcome in [] if solved.held else solved.tests(master):
        if outcome.status == "partial":
            earns = f"earns only {outcome.score:g} of its {cell.points:g} points"
            yield Finding("weak", f"cell `{cell.grade_id}`: the solution {earns}.")
    for cell, outcome in [] if untouched.held else untouched.tests(master):
        if outcome.score:
            yield Finding(
                "weak",
                f"cell `{cell.grade_id}`: the untouched release earns its points. Is the test "
                "empty, or part of the solution outside its markers?",
            )


def grading_findings(rules: Rules, bank: list[Answer], pool: Pool) -> list[Finding]:
    master = rules.master
    untouched = {f"{n.name}.ipynb": fill_in(n, {}) for n in master.notebooks}
    extremes = [("solved", rules, solution(master)), ("untouched", rules, Submission(untouched))]
    results = dict(pool.grade(extremes))
    findings = [*_extreme_findings(master, **results), *_bank_faults(master, bank)]
    if any(finding.weight == "wrong" for finding in findings):
        return findings
    faults, best = [], {cell.id: outcome for cell, outcome in results["solved"].tests(master)}
    jobs = ((a, rules, Submission(solved(master, {a.exercise: a.source}))) for a in bank)
    for answer, result in pool.grade(jobs):
        if result.held:
            faults.append(f"cell `{answer.exercise}`: “{answer.title}” is held: {result.held}")
        else:
            faults += _answer_faults(answer, result.tests(master), best)
    return findings + [Finding("wrong", fault) for fault in sorted(faults)]
