"""The commands that take work from an LMS, and send grades and feedback back."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course
from staffroom.model.wording import some_names

if TYPE_CHECKING:
    from staffroom.lms.collect import Collection

_existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
_new_file = click.Path(dir_okay=False, path_type=Path)
_NO_TABLES = (".db", ".toml", ".ipynb", ".py", ".zip", ".ods", ".numbers")
_roster = click.option(
    "--roster", type=_existing_file, help="The LMS's grade file, or a list of students."
)
match_option = click.option(
    "--match", "pairs", multiple=True, metavar="ID=STUDENT", help="Say whose unmatched work is."
)


def read_pairs(pairs: Sequence[str]) -> dict[str, str]:
    settled = {}
    for pair in pairs:
        label, _, student = map(str.strip, pair.rpartition("="))
        if not (label and student):
            raise click.BadParameter(f"write `{pair}` as ID=STUDENT.", param_hint="--match")
        settled[label] = student
    return settled


def show_collection(done: "Collection", source: str) -> None:
    kinds = ["new", "updated", "unchanged", *["older"] * bool(done.counts["older"]), "unmatched"]
    counted = ", ".join(f"{done.counts[kind]} {kind}" for kind in kinds)
    show_notes(f"{done.assignment}: {source}: {counted}", done.notes, done.advice)
    click.echo(f"Next: `staffroom autograde {done.assignment}`.")


def show_notes(heading: str, notes: Sequence[str], advice: Sequence[str] = ()) -> None:
    click.echo("\n".join([heading, *(f"  {note}" for note in notes), *advice]))


@click.command()
@click.argument("assignment")
@click.argument("download", type=click.Path(exists=True, path_type=Path))
@_roster
@click.option("--groups", type=_existing_file, help="Who is in which group, for group work.")
@match_option
def collect(
    assignment: str,
    download: Path,
    roster: Path | None,
    groups: Path | None,
    pairs: tuple[str, ...],
) -> None:
    """File an LMS's zip, or a folder, into submitted/."""
    from staffroom.lms.collect import Sources, collect

    given = Sources(download, roster, groups, read_pairs(pairs))
    with reporting() as report:
        done = collect(Course.here(), assignment, given, report)
    show_collection(done, f"{done.system} download")


@click.command()
@click.argument("assignment")
@click.argument("file", type=_existing_file, required=False)
@_roster
@click.option("--none", is_flag=True, help="Everyone works alone.")
@click.option("--use", multiple=True, metavar="STUDENT", help="This member's work is the group's.")
def groups(
    assignment: str, file: Path | None, roster: Path | None, none: bool, use: tuple[str, ...]
) -> None:
    """Show an assignment's groups, or set them from a file."""
    from staffroom.lms.groups import set_groups

    if file and none:
        raise click.UsageError("Give either a groups file or --none.")
    with reporting() as report:
        done = set_groups(
            Course.here(), assignment, file, roster, none=none, use=use, report=report
        )
    lines = [
        f"{group.name}: {', '.join(group.members)}"
        + f"; the work of {group.chosen} was chosen" * bool(group.chosen)
        for group in done.groups
    ]
    lines += [f"in no group: {some_names(done.alone)}"] * bool(lines and done.alone)
    show_notes(f"{done.assignment}: groups: {len(done.groups)}", lines)


@click.command()
@click.argument("old")
@click.argument("new")
@click.option("--assignment", is_flag=True, help="Rename an assignment, not a student.")
def rename(old: str, new: str, assignment: bool) -> None:
    """Rename a student or an assignment, with all its work and marks."""
    from staffroom.results.renames import rename_assignment, rename_student

    with reporting() as report:
        if assignment:
            old = rename_assignment(Course.here(), old, new, report)
            click.echo(f"{old} is now {new}. Name it so in course.toml too.")
            click.echo(f"Next: `staffroom release {new}`.")
        else:
            rename_student(Course.here(), old, new, report)
            click.echo(f"{old} is now {new}. Run `staffroom feedback` for pages with the new id.")


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--into", type=_existing_file, help="Fill in this grade file from the LMS.")
@click.option(
    "-o", "--output", type=_new_file, help="[default: the screen; with --into, NAME-filled]"
)
@click.option("--column", metavar="TITLE", help="The column to fill, if its title differs.")
@click.option(
    "--scale/--no-scale", default=None, help="Convert to the LMS's maximum, or keep our points."
)
@click.option("--missing-zero", is_flag=True, help="Enter 0 where nothing was handed in.")
@click.option("--totals", is_flag=True, help="One row for each student, with a course total.")
def export(
    assignments: tuple[str, ...],
    into: Path | None,
    output: Path | None,
    column: str | None,
    scale: bool | None,
    missing_zero: bool,
    totals: bool,
) -> None:
    """Write grades as CSV or .xlsx, or into the LMS's own file."""
    if output and output.suffix.lower() in _NO_TABLES:
        raise click.BadParameter(
            "the grades are a table, so end it in .csv or .xlsx.", param_hint="-o"
        )
    if into and totals:
        raise click.UsageError("--totals writes a table of its own, so leave out --into.")
    if into:
        output = output or into.with_stem(f"{into.stem}-filled")
        _fill(assignments, into, output, column, scale, missing_zero)
    elif column or missing_zero or scale is not None:
        raise click.UsageError("--column, --scale and --missing-zero need --into LMS_FILE.")
    else:
        _table(assignments, output, totals)


def _fill(
    assignments: Sequence[str],
    into: Path,
    output: Path,
    column: str | None,
    scale: bool | None,
    zero: bool,
) -> None:
    from staffroom.lms.fill import Choices, fill

    with reporting() as report:
        done = fill(Course.here(), assignments, into, output, Choices(column, scale, zero), report)
    for each in done:
        entered = f"{each.entered} of {each.rows} grades entered under `{each.heading}`"
        outcome = entered if each.heading else "left out, since no column has its name"
        show_notes(f"{each.assignment}: {outcome}", each.notes, each.advice)
    click.echo(f"Wrote {output}.")
    if output.suffix.lower() == ".xlsx":
        click.echo("If the LMS takes only CSV, run this again with `-o upload.csv`.")


def _table(assignments: Sequence[str], output: Path | None, totals: bool) -> None:
    from staffroom.results.export import export_table, export_totals
    from staffroom.tables.spreadsheets import sheet_bytes

    with reporting() as report:
        table = (export_totals if totals else export_table)(
            Course.here(), assignments, output, report
        )
    if output is None:
        click.echo(sheet_bytes(table.rows, "utf-8"), nl=False)
    click.echo("\n".join(table.summary), err=output is None)
    if output:
        click.echo(f"Wrote {output}. What is not final is left empty.")


@click.command()
@click.argument("assignment")
@click.option("-o", "--output", type=_new_file, help="[default: ASSIGNMENT-feedback.zip]")
def pack(assignment: str, output: Path | None) -> None:
    """Zip the feedback pages for upload to the LMS."""
    from staffroom.pages.pack import pack

    if output and output.suffix.lower() != ".zip":
        raise click.BadParameter("the feedback is a zip, so end it in .zip.", param_hint="-o")
    with reporting() as report:
        done = pack(Course.here(), assignment, output, report)
    show_notes(f"{done.assignment}: feedback for {done.students} packed in {done.path}", done.notes)
