"""Leave out of a plan each demo that binds or changes nothing which the running code reads."""

from collections.abc import Set

from staffroom.analysis import pycode
from staffroom.analysis.flow import Flow, overlap
from staffroom.grading.match.work import Work
from staffroom.grading.plan import Step


def without_idle(steps: list[Step], work: Work) -> list[Step]:
    tested = frozenset().union(*(test.names for test in work.outline.tests.values()))
    flow = Flow(statement for step in steps for statement in step.statements)
    changes = {
        position: set().union(*(flow.changed_by(s, surely=True) for s in step.statements))
        for position, step in enumerate(steps)
        if step.optional
    }
    needed = _read_from_above(steps, tested)
    while True:  # a demo that runs may need others
        running = _with_what_they_read(steps, needed)
        statements = [s for position in running for s in steps[position].statements]
        scoring = flow.behind(tested, among=statements)
        idle = changes.keys() - running
        if not (changing := {position for position in idle if overlap(changes[position], scoring)}):
            return [steps[position] for position in sorted(running)]
        needed |= changing


def _read_from_above(steps: list[Step], tested: Set[str]) -> set[int]:
    """The optional steps that bind what a test, or a function above them, reads when called."""
    found, read, imported = set(), set(tested), set[str]()
    for position, step in enumerate(steps):
        for statement in step.statements:
            if step.optional:
                again = imported if statement.kind == "import" else set()
                if overlap(statement.binds - again, read):
                    found.add(position)
            elif statement.defers:
                read |= statement.reads
            elif statement.kind == "import":
                imported |= statement.binds
    return found


def _with_what_they_read(steps: list[Step], needed: Set[int]) -> set[int]:
    """The steps that must run, and each optional one that binds what one of them reads."""
    running, read = set(), set[str]()
    for position, step in reversed(list(enumerate(steps))):
        if not step.optional or position in needed or overlap(step.binds, read):
            running.add(position)
            if step.statements:
                read -= {name for s in step.statements if s.kind != "other" for name in s.binds}
                read |= pycode.names(step.source).reads
    return running
