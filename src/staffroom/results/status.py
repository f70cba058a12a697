"""`staffroom status`: where each student stands, and what to do next."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import click

from staffroom.course.folder import Course
from staffroom.course.schedule import Schedule
from staffroom.course.spreadsheets import format_number
from staffroom.gradebook import assignments, store
from staffroom.model.master import Master
from staffroom.model.standing import State
from staffroom.results.freshness import is_stale
from staffroom.results.scores import Score, only, schedule_of, scores
from staffroom.results.unreleased import unreleased_edits

MAX_ROWS = 60  # a larger class is summed up
MAX_GROUPS = 12
MAX_NAMES = 6
_STATES: dict[State, str] = {
    "graded": "graded",
    "waiting": "waiting",
    "held": "held",
    "ungraded": "not graded",
    "missing": "missing",
}


def show_status(
    course: Course, wanted: Sequence[str], students: Sequence[str], everyone: bool
) -> None:
    with store.connect(course) as db:
        for number, master in enumerate(assignments.released(db, wanted)):
            schedule = schedule_of(course, db, master.assignment)
            chosen = only(course, scores(course, db, master), students)
            lines = [*[""] * bool(number), _heading(master, schedule, chosen)]
            begun = any(score.standing.state != "missing" for score in chosen)
            if begun or everyone or students or schedule.extensions:
                listed = everyone or len(chosen) <= MAX_ROWS
                lines += _table(schedule, chosen) if listed else _summary(schedule, chosen)
                lines += _advice(course, master, schedule, chosen)
            if edits := unreleased_edits(course, db, master.assignment):
                lines.append(f"  {edits}")
            # Names come from students, and go to a terminal.
            click.echo("\n".join("".join(filter(str.isprintable, line)) for line in lines))


def _heading(master: Master, schedule: Schedule, chosen: list[Score]) -> str:
    counts = Counter(score.standing.state for score in chosen)
    tally = ", ".join(f"{counts[s]} {name}" for s, name in _STATES.items() if s in counts)
    due = f", due {schedule.show(schedule.due)}" if schedule.due else ""
    points = format_number(master.points)
    return f"{master.assignment} ({points} points{due}): {tally or 'nothing submitted'}"


def _shown(points: float) -> str:
    return format_number(round(points, 2))


def _extension(schedule: Schedule, score: Score) -> str:
    if not score.lateness.extended:
        return ""
    due = score.lateness.due
    return f"extended to {schedule.show(due)}" if due else "lateness waived"


def _remarks(schedule: Schedule, score: Score) -> list[str]:
    standing = score.standing
    remarks = [standing.reason, str(score.lateness)]
    if score.penalty:
        remarks[-1] += f" ({_shown(standing.points_so_far)} less {_shown(score.penalty)})"
    return list(filter(None, [*remarks, _extension(schedule, score), *standing.notes]))


def _table(schedule: Schedule, chosen: list[Score]) -> Iterator[str]:
    width = max((len(score.standing.student.id) for score in chosen), default=0)
    for score in chosen:
        standing, points = score.standing, "-"
        if standing.state in ("graded", "waiting"):
            points = _shown(standing.points_so_far - score.penalty)
        points += " so far" if standing.state == "waiting" else " " * 7
        start = f"  {standing.student.id:{width}}  {_STATES[standing.state]:10} {points:>13}  "
        for remark in _remarks(schedule, score) or [""]:
            yield (start + remark).rstrip()
            start = " " * len(start)


def _names(students: Sequence[str]) -> str:
    more = len(students) - MAX_NAMES
    return ", ".join(students[:MAX_NAMES]) + (f" and {more} more" if more > 0 else "")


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
            yield f"            {', '.join(students) if title == 'held' else _names(students)}"
        if len(shown) < len(ranked):
            yield f"          and {len(ranked) - len(shown)} rarer kinds"
    yield "  `--all` lists every student, and `--student S` one."


def _advice(
    course: Course, master: Master, schedule: Schedule, chosen: list[Score]
) -> Iterator[str]:
    name = master.assignment
    untimed = [
        score.standing.student.id
        for score in chosen
        if score.standing.marks and score.lateness.due
        if not score.lateness.handed_in and score.lateness.days == 0
    ]
    if untimed:
        yield f"  Counted as on time, with no hand-in time and no LATE mark: {_names(untimed)}."
    if not schedule.due and (schedule.policy.charges or schedule.extensions):
        yield f"  {name} has no due date. Give one under [due] in course.toml."
    if any(mark.score is None for score in chosen for mark in score.standing.marks.values()):
        yield f"  To mark written answers, use `staffroom sheets {name}` or Formgrader."
    if stale := [s.standing.student.id for s in chosen if is_stale(course, master, s)]:
        yield f"  Feedback is out of date for {_names(stale)}. Run `staffroom feedback {name}`."
