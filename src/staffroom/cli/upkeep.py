"""The commands that keep a course over the years."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.model.wording import some_names

if TYPE_CHECKING:
    from staffroom.upkeep.update import Update


@click.command()
@click.argument("lessons", nargs=-1)
@click.option("--replace", is_flag=True, help="Take our lesson whole, after a backup of yours.")
def update(lessons: tuple[str, ...], replace: bool) -> None:
    """Merge the installed package's lessons into this course's. Your edits win."""
    from staffroom.upkeep import update

    course, updates = Course.here(), []
    with reporting() as report:
        for done in update.update(course, lessons, replace, report):
            click.echo("\n  ".join(_described(course, done)))
            updates.append(done)
    if changed := [done.lesson for done in updates if done.changes]:
        click.echo(f"Nothing is released yet. Next: `staffroom release {' '.join(changed)}`.")
    if left := [done.lesson for done in updates if done.faults]:
        raise StaffroomError(f"Left as they were, for the reasons above: {', '.join(left)}.")


def _described(course: Course, done: Update) -> Iterator[str]:
    state = "updated" if done.changes else "your edits stand" if done.conflicts else "up to date"
    yield f"{done.lesson}: {'not updated' if done.faults else state}"
    yield from (*done.faults, *done.changes)
    for conflict in done.conflicts:
        yield f"{conflict.place}: we both changed it, and yours (-) stands. Ours is (+):"
        theirs, ours = (
            text.splitlines() or ["(deleted)"] for text in (conflict.theirs, conflict.ours)
        )
        lines = list(difflib.unified_diff(theirs, ours, n=1, lineterm=""))[3:]
        yield from (f"  {'...' if line.startswith('@@') else line}" for line in lines)
    if done.backup:
        yield f"The lesson as it was is in {course.shown(done.backup)}."
    if done.to_regrade:
        count, names = len(done.to_regrade), some_names(done.to_regrade)
        yield f"Its code changed, so once it is released, {count} will be regraded: {names}."


@click.command()
@click.argument("student")
@click.option("--yes", is_flag=True, help="Erase. Without this, only list what would go.")
def forget(student: str, yes: bool) -> None:
    """Erase one student from the course folder, backups included. It cannot be undone."""
    from staffroom.upkeep import forget

    def show(erasure: forget.Erasure) -> None:
        who = erasure.student
        name = " ".join(filter(None, [who.first_name, who.last_name]))
        lines = [f"To erase {who.id}{f' ({name})' if name else ''}:"]
        lines += (f"leave the group's work on {a} with {s}" for a, s in erasure.heirs.items())
        lines += (f"delete {course.shown(path)}" for path in erasure.deleted)
        edited = (*erasure.edited, *erasure.gradebooks)
        lines += (f"take them out of {course.shown(path)}" for path in edited)
        click.echo("\n  ".join(lines))

    course = Course.here()
    with reporting() as report:
        done = forget.forget(course, student, yes, show, report)
    if done.still_mentioning:
        heading = "These are yours or other students', and still mention them:"
        click.echo("\n  ".join([heading, *map(course.shown, done.still_mentioning)]))
    click.echo(
        f"{done.student.id} is erased. Copies outside this folder, and git's history, are not."
        if yes
        else "Nothing was erased. To do all this for good, run it again with --yes."
    )
