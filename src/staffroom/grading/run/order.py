"""Tell whether a notebook's order may be what failed a test."""

from staffroom.analysis.flow import Flow, overlap
from staffroom.grading.decide.points import counted, found_no_answer
from staffroom.grading.match.work import Work
from staffroom.grading.plan import Step
from staffroom.grading.trace import Trace


def is_mended_below(
    work: Work, trace: Trace, steps: list[Step], position: int, too_early: list[Step]
) -> bool:
    """Whether something that the test at `position` depends on is defined further down.

    `too_early` are the steps that read a name before its definition, and so will run again.
    """
    test = steps[position].graded.master
    assert test
    later = steps[position + 1 :]
    if not test.judged:  # later exercises may put the same names to other uses
        if not found_no_answer(counted(work, trace, test)):
            return False
        later = [s for s in later if s.role != "answer" or _exercise(s) == test.exercise]
    bound = {name for step in (*later, *too_early) if step.role != "test" for name in step.binds}
    names = work.outline.tests[test.grade_id].names
    # Importing a library once more mends nothing that already had it.
    imports = (s for step in steps[:position] for s in step.statements if s.kind == "import")
    bound -= {name for statement in imports for name in statement.binds} - names
    statements = [statement for step in steps for statement in step.statements]
    return overlap(bound, Flow(statements).behind(names, among=statements))


def _exercise(step: Step) -> str:
    return step.graded.master.exercise if step.graded.master else ""
