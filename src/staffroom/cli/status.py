"""`staffroom status`, laid out for a terminal."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course
from staffroom.model.standing import State
from staffroom.model.wording import some_names
from staffroom.tables.spreadsheets import format_number

if TYPE_CHECKING:
    from staffroom.course.schedule import Schedule
    from staffroom.results.scores import Score
    from staffroom.results.status import Status

MAX_ROWS = 60  # a larger class is summed up
MAX_GROUPS = 12
_STATES: dict[State, str] = {
    "graded": "graded",
    "waiting": "waiting",
    "held": "held",
    "ungraded": "not graded",
    "missing": "missing",
}


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--student", "students", multiple=True, metavar="S", help="Only this student.")
@click.option("--all", "everyone", is_flag=True, help="List every student of a large class.")
def status(assignments: tuple[str, ...], students: tuple[str, ...], everyone: bool) -> None:
    """Show who is graded, waiting for marks, held or missing, and why."""
    from staffroom.results.status import statuses

    with reporting() as report:
        found = statuses(Course.here(), assignments, students, report)
    for number, each in enumerate(found):
        lines = [*[""] * bool(number), _heading(each)]
        if each.begun or everyone or students:
            listed = everyone or len(each.scores) <= MAX_ROWS
            lines += (_table if listed else _summary)(each.schedule, each.scores)
        lines += [f"  {advice}" for advice in each.advice]
        # Names come from students, and go to a terminal.
        click.echo("\n".join("".join(filter(str.isprintable, line)) for line in lines))


def _heading(status: Status) -> str:
    master, schedule, chosen = status.master, status.schedule, status.scores
    counts = Counter(score.standing.state for score in chosen)
    tally = ", ".join(f"{counts[s]} {name}" for s, name in _STATES.items() if s in counts)
    due = f", due {schedule.show(schedule.due)}" if schedule.due else ""
    points = format_number(master.points)
    return f"{master.assignment} ({points} points{due}): {tally or 'nothing submitted'}"


def _shown(points: float) -> str:
    return format_number(round(points, 2))


def _extension(schedule: Schedule, score: Score) -> str:
    if score.excused:
        return "excused"
    if not score.lateness.extended:
        return ""
    due = score.lateness.due
    return f"extended to {schedule.show(due)}" if due else "lateness waived"


def _refusal(schedule: Schedule, score: Score) -> str:
    if not (time := score.lateness.refused):
        return ""
    return f"the work of {schedule.show(time)} came after the cutoff, so earlier work counts"


def _remarks(schedule: Schedule, score: Score, with_balance: bool) -> list[str]:
    standing = score.standing
    remarks = [standing.reason, str(score.lateness)]
    if score.penalty:
        remarks[-1] += f" ({_shown(standing.points_so_far)} less {_shown(score.penalty)})"
    if score.group:
        remarks.append(
            f"group {score.group.name}"
            + f", with the work under {score.holder}" * (score.holder != standing.student.id)
        )
    remarks += [_refusal(schedule, score), _extension(schedule, score)]
    if with_balance or score.lateness.slip_days:
        remarks.append(score.lateness.balance)
    return list(filter(None, [*remarks, *standing.notes]))


def _table(schedule: Schedule, chosen: list[Score]) -> Iterator[str]:
    width = max((len(score.standing.student.id) for score in chosen), default=0)
    for score in chosen:
        standing, points = score.standing, "-"
        if standing.state in ("graded", "waiting"):
            points = _shown(standing.points_so_far - score.penalty)
        points += " so far" if standing.state == "waiting" else " " * 7
        start = f"  {standing.student.id:{width}}  {_STATES[standing.state]:10} {points:>13}  "
        for remark in _remarks(schedule, score, with_balance=len(chosen) == 1) or [""]:
            yield (start + remark).rstrip()
            start = " " * len(start)


def _summary(schedule: Schedule, chosen: list[Score]) -> Iterator[str]:
    """Students grouped by what is said of them. Everyone who is held is named."""
    if finals := sorted(score.final for score in chosen if score.final is not None):
        low, mean, high = map(_shown, (finals[0], sum(finals) / len(finals), finals[-1]))
        yield f"  final scores: {low} to {high}, mean {mean}"
    titles = [*_STATES.values(), "late", "extensions", "repairs and notes"]
    groups: dict[str, dict[str, list[str]]] = {title: defaultdict(list) for title in titles}
    for score in chosen:
        standing = score.standing
        said = [(_STATES[standing.state], standing.reason), ("late", str(score.lateness))]
        if score.lateness.refused:
            said.append(("late", "later work came after the cutoff, so earlier work counts"))
        said.append(("extensions", _extension(schedule, score)))
        for title, remark in [*said, *(("repairs and notes", note) for note in standing.notes)]:
            if remark:
                groups[title][remark].append(standing.student.id)
    for title, group in groups.items():
        ranked = sorted(group.items(), key=lambda item: -len(item[1]))
        shown = ranked if title == "held" else ranked[:MAX_GROUPS]
        yield from [f"  {title}:"] * bool(ranked)
        for remark, students in shown:
            yield f"  {len(students):6}  {remark}"
            yield f"            {', '.join(students) if title == 'held' else some_names(students)}"
        if len(shown) < len(ranked):
            yield f"          and {len(ranked) - len(shown)} rarer kinds"
    yield "  `--all` lists every student, and `--student S` one."
