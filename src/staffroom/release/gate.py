"""Grade the solution, the untouched release and the bank, and expect the right marks."""

import ast
from collections.abc import Iterator

from staffroom.analysis import pycode
from staffroom.course.bank import Answer
from staffroom.model.errors import StaffroomError
from staffroom.model.filled_in import fill_in, solved
from staffroom.model.master import Cell, Master
from staffroom.model.result import Outcome, Result
from staffroom.model.submission import Rules, Submission
from staffroom.release import diagnosis, unsolved
from staffroom.release.diagnosis import CellKey, Stop
from staffroom.release.findings import Finding
from staffroom.runners.canary import failed_tests, solution
from staffroom.runners.pool import Pool

MIN_RIGHT, MIN_WRONG = 2, 4
_MOST_TRACED = 2  # of the bank's right answers that fail, since each takes a run in a kernel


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
    needs = f"needs {MIN_RIGHT} right answers unlike the solution and {MIN_WRONG} wrong ones"
    unproved = []
    for cell in cells:
        if cell.role == "answer" and cell.exercise in judged and (solution := _shape(cell.source)):
            own = [answer for answer in bank if answer.exercise == cell.exercise]
            right = len({tuple(_shape(a.source)) for a in own if a.right} - {tuple(solution)})
            wrong = sum(not answer.right for answer in own)
            if not own:
                unproved.append(cell)
            elif right < MIN_RIGHT or wrong < MIN_WRONG:
                yield Finding(
                    "weak",
                    f"cell `{cell.grade_id}`: to prove its check, {folder}/{cell.grade_id}.py "
                    f"{needs}, and has {right} and {wrong}.",
                )
    if unproved:
        text = f"{_named(unproved)}: to prove a check, {folder}/<cell>.py {needs}, and is missing."
        yield Finding("weak", text)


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


def _named(cells: list[Cell]) -> str:
    return f"cell{'s' * (len(cells) > 1)} {', '.join(f'`{cell.grade_id}`' for cell in cells)}"


def _stop_of(cell: Cell, master: Master, stops: dict[CellKey, Stop]) -> Stop | None:
    notebook = next(n for n in master.notebooks if any(cell is each for each in n.cells))
    return stops.get((notebook.name, cell.id))


def _solution_findings(rules: Rules, solved: Result) -> Iterator[Finding]:
    """One for each cause, however many tests it fails."""
    master = rules.master
    if solved.held:
        yield Finding("wrong", f"the solution cannot be graded: {solved.held}")
        return
    failed = failed_tests(master, solved)
    stops = diagnosis.stops(rules, {}) if failed else {}
    without_solution = unsolved.tests_without_solutions(master)
    causes: dict[tuple[str, ...] | str | None, tuple[str, list[Cell]]] = {}
    for cell, said in failed:
        stop = _stop_of(cell, master, stops)
        told = str(stop) if stop else f" {said}"
        cause = None if cell.grade_id in without_solution else stop.origin if stop else told
        causes.setdefault(cause, (told, []))[1].append(cell)
    for cause, (told, cells) in causes.items():
        text = f"{_named(cells)}: the solution fails {'them' if len(cells) > 1 else 'it'}.{told}"
        if cause is None:
            text += (
                "\n    No solution is marked there. If the master has none, nothing can show that "
                "those tests are passable."
            )
        yield Finding("wrong", text) if cause else Finding("suspect", text, unsolved.SUBJECT)


def _extreme_findings(rules: Rules, solved: Result, untouched: Result) -> Iterator[Finding]:
    master = rules.master
    yield from _solution_findings(rules, solved)
    if untouched.held and untouched.held != solved.held:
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


def _broken_tests(rules: Rules) -> Iterator[Finding]:
    stops, causes = diagnosis.stops(rules, {}), dict[object, tuple[Stop, list[Cell]]]()
    for notebook, cell in rules.master.scored():
        if cell.role == "test" and (stop := stops.get((notebook.name, cell.id))):
            causes.setdefault(stop.origin, (stop, []))[1].append(cell)
    for stop, cells in causes.values():
        yield Finding("wrong", f"{_named(cells)}: this stops with an error.{stop}")


def _with_traceback(fault: str, rules: Rules, answer: Answer) -> str:
    stops = diagnosis.stops(rules, {answer.exercise: answer.source})
    tests = [(n.name, cell.id) for n, cell in rules.master.scored() if cell.role == "test"]
    return fault + next((str(stops[key]) for key in tests if key in stops), "")


def grading_findings(rules: Rules, bank: list[Answer], pool: Pool) -> list[Finding]:
    master = rules.master
    untouched = {f"{n.name}.ipynb": fill_in(n, {}) for n in master.notebooks}
    extremes = [("solved", rules, solution(master)), ("untouched", rules, Submission(untouched))]
    try:
        results = dict(pool.grade(extremes))
    except StaffroomError:  # as when a test cell stops outside its checks
        if broken := list(_broken_tests(rules)):
            return broken
        raise
    findings = [*_extreme_findings(rules, **results), *_bank_faults(master, bank)]
    if any(finding.weight in ("wrong", "suspect") for finding in findings):
        return findings
    faults, best = [], {cell.id: outcome for cell, outcome in results["solved"].tests(master)}
    failing: list[tuple[str, Answer]] = []
    jobs = ((a, rules, Submission(solved(master, {a.exercise: a.source}))) for a in bank)
    for answer, result in pool.grade(jobs):
        if result.held:
            faults.append(f"cell `{answer.exercise}`: “{answer.title}” is held: {result.held}")
            continue
        for fault in _answer_faults(answer, result.tests(master), best):
            if answer.right:
                failing.append((fault, answer))
            else:
                faults.append(fault)
    failing.sort(key=lambda each: each[0])
    faults += [_with_traceback(fault, rules, answer) for fault, answer in failing[:_MOST_TRACED]]
    faults += [fault for fault, _ in failing[_MOST_TRACED:]]
    return findings + [Finding("wrong", fault) for fault in sorted(faults)]
