"""Grade the master's own solution, to learn whether this machine can be trusted to grade."""

from staffroom.model.errors import StaffroomError
from staffroom.model.filled_in import solved
from staffroom.model.master import Cell, Master
from staffroom.model.result import Result
from staffroom.model.submission import Submission

UNSOLVED = "unsolved"  # in a master's settings, the grade ids of tests that have no solution


def solution(master: Master) -> Submission:
    return Submission(solved(master, {}))


def failed_tests(master: Master, result: Result) -> list[tuple[Cell, str]]:
    """Each with what the grader says, but for those that were released without a solution."""
    return [
        (cell, f"It {outcome.wait.cause}." if outcome.wait else outcome.message)
        for cell, outcome in result.tests(master)
        if outcome.status not in ("passed", "partial")
        and cell.grade_id not in master.settings.get(UNSOLVED, ())
    ]


def solution_faults(master: Master, result: Result) -> list[str]:
    if result.held:
        return [f"the solution cannot be graded: {result.held}"]
    failed = failed_tests(master, result)
    return [f"cell `{cell.grade_id}`: the solution fails it. {said}" for cell, said in failed]


def require_full_marks(master: Master, result: Result) -> None:
    """A broken library or too tight a limit must never become the students' zeros."""
    if faults := solution_faults(master, result):
        raise StaffroomError(
            f"Nothing was graded, since {master.assignment}'s own solution does not earn full "
            f"marks here: {faults[0]} Check the limits in course.toml and the installed "
            "libraries; `staffroom release --check` lists every fault."
        )
