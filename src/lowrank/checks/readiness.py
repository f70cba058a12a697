"""All that stands between a saved notebook and "ready to hand in", each by its cause."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lowrank.checks import history, kernel, numbers_shown
from lowrank.checks.cell_text import with_guard
from lowrank.checks.outline import Part
from lowrank.checks.rehearsal import Rehearsal
from lowrank.checks.work import Work
from lowrank.student_ids import STUDENT_ID

_PLACEHOLDER = "YOUR ANSWER HERE"
_ERRORS_SHOWN = 3


@dataclass(frozen=True)
class Step:
    """A cell of the rehearsal."""

    text: str
    part: Part


def _answers(saved: Work) -> list[str]:
    """The id is among them."""
    checked_here = (name for attempt in kernel.attempts.values() for name in attempt.names)
    return list(dict.fromkeys([*saved.lesson.tested, *checked_here]))


def unsaved(saved: Work) -> str:
    """A line to say so, if an answer last ran in another form than the saved one."""
    codes = {part.cell.code for part in saved.parts}
    runs = history.behind(_answers(saved))
    # A name that no saved cell sets may have been deleted, which the rehearsal will show.
    in_the_file = {name for part in saved.parts for name in part.cell.sets}
    names = [n for n, run in runs.items() if n in in_the_file and run.cell.code not in codes]
    if not names:
        return ""
    return (
        f"? Save first: {saved.name} does not have what you last ran for "
        f"{', '.join(map(saved.lesson.label, names))}. Save, and run this cell again. If you have "
        "saved, run the cells from the top."
    )


def steps(saved: Work) -> list[Step]:
    """The student's code, with each released check in its place: the grader runs those."""
    found = [Step(part.text, part) for part in saved.parts]
    place = len(found)
    for original in reversed(saved.lesson.parts):
        copy = saved.copy_of(original)
        if copy:
            place = next(index for index, step in enumerate(found) if step.part is copy)
        if original.cell.tests and not (copy and copy.cell.code == original.cell.code):
            found.insert(place + bool(copy), Step(with_guard(original.text), original))
    return [step for step in found if step.part.is_code] or [Step("", Part("provided", ""))]


def blank_bonuses(saved: Work, run: Rehearsal) -> list[str]:
    blank = (name for name, state in run.states.items() if state == kernel.BLANK)
    return list(filter(saved.lesson.is_optional, blank))


def checks_are_done(saved: Work, run: Rehearsal) -> bool:
    """Whether each check passes, but for those of a bonus that is left blank."""
    unfinished = {name for name, state in run.states.items() if state != kernel.PASSED}
    return unfinished <= set(blank_bonuses(saved, run))


def _describe(step: Step) -> str:
    under = f' under "{step.part.heading}"' if step.part.heading else ""
    return f"The cell{under} that starts `{step.part.cell.opening}`"


def _id_faults(saved: Work, run: Rehearsal) -> Iterator[str]:
    outline = saved.lesson
    if outline.personal and not run.student_id and run.stuck_at is None:
        yield f"○ Your student id is blank. Type it in the `{STUDENT_ID}` cell at the top."
    for name in outline.personal if run.student_id else ():
        ids = (numbers_shown.answered_for(name), saved.numbers_for)
        earlier = next((each for each in ids if each not in ("", run.student_id)), "")
        if earlier and run.states.get(name) == kernel.PASSED:
            yield (
                f"? The numbers of {outline.label(name)} have changed, as your id was `{earlier}` "
                f"and is now `{run.student_id}`. Run the cell that shows them, answer again, and "
                "save. If the answer comes out the same, add a comment to its cell and run it."
            )


def _answer_faults(saved: Work, run: Rehearsal, variables: Mapping[str, Any]) -> Iterator[str]:
    here, outline = kernel.states(variables), saved.lesson
    for name, state in run.states.items():
        label, ran_here = outline.label(name), history.runs.get(name)
        value = history.fingerprint(variables.get(name))
        setters = [part.cell.code for part in saved.parts if name in part.cell.sets]
        if state == kernel.FAILED:
            yield f"✗ {run.problems[name]}"
        elif state == kernel.CHANGED:
            yield f"? {label} is set again below its check. Keep one answer, above the check."
        elif state == kernel.PASSED and ran_here and setters[-1:] != [ran_here.cell.code]:
            yield f"? {label} is set in more than one cell. Keep only the one that you mean."
        elif state == kernel.PASSED and ran_here and value != run.values[name]:
            yield f"? {label} has another value from the top than here. Run all the cells again."
        if state != kernel.PASSED and here.get(name) == kernel.PASSED:
            yield (
                f"? Passed here, but not from the top: {label}. Save. If you have, look for "
                "something that it uses which is defined below it, deleted, or given a new value."
            )


def _written_faults(saved: Work) -> Iterator[str]:
    blank = [p for p in saved.parts if p.role == "text" and p.text.strip() == _PLACEHOLDER]
    gone, outline = [], saved.lesson
    for original in (p for p in outline.parts if p.role == "written" and p not in outline.optional):
        copy = saved.copy_of(original)
        if copy is None:
            gone.append(original)
        elif copy.text.strip() in ("", _PLACEHOLDER) and copy not in blank:
            blank.append(original)
    if blank:
        yield f"○ Written answers still blank: {_titles(blank)}. If you have typed them, save."
    if gone and any(part.grade_id for part in saved.parts):
        yield (
            f"? The cell for your written answer is gone: {_titles(gone)}. Bring it back with "
            "Undo, or copy it from a fresh notebook."
        )


def _titles(parts: list[Part]) -> str:
    return ", ".join(part.heading or part.grade_id or "one with no heading" for part in parts)


def _cell_faults(steps: list[Step], errors: list[tuple[int, str]], run: Rehearsal) -> Iterator[str]:
    """A failed answer's check has already said why its cell stopped."""
    said = {name for name, state in run.states.items() if state == kernel.FAILED}
    others = [(steps[i], error) for i, error in errors if said.isdisjoint(steps[i].part.cell.sets)]
    for step, error in others[:_ERRORS_SHOWN]:
        yield f"✗ {_describe(step)} stopped with {error}"
    if len(others) > _ERRORS_SHOWN:
        yield f"✗ Later cells that also stopped: {len(others) - _ERRORS_SHOWN}"


def _waits(saved: Work, steps: list[Step], run: Rehearsal) -> list[tuple[int, str]]:
    """A cell that waits is no news while an exercise is unfinished, or if it is a bonus's."""
    if not checks_are_done(saved, run):
        return []
    blank = blank_bonuses(saved, run)
    optional = [saved.copy_of(part) for part in saved.lesson.optional]
    return [
        (index, error)
        for index, error in run.waits
        if steps[index].part not in optional and steps[index].part.cell.reads.isdisjoint(blank)
    ]


def what_is_left(
    saved: Work, steps: list[Step], run: Rehearsal, variables: Mapping[str, Any], seconds: float
) -> Iterator[str]:
    """A line for each fault, beyond the list of the checks that do not pass."""
    yield from _id_faults(saved, run)
    yield from _answer_faults(saved, run, variables)
    yield from _written_faults(saved)
    yield from _cell_faults(steps, sorted(run.errors + _waits(saved, steps, run)), run)
    if run.stuck_at is not None:
        how = f"was still running after {seconds:g} s" if run.timed_out else "crashed Python"
        yield f"✗ {_describe(steps[run.stuck_at])} {how}, so the cells below it did not run."
    elif unchecked := [name for name in saved.lesson.answers if name not in run.states]:
        labels = ", ".join(map(saved.lesson.label, unchecked))
        yield f"✗ No check could run for {labels}. Copy the missing cells from a fresh notebook."
