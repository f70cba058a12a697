"""The commands that take work from an LMS, and send grades and feedback back."""

from pathlib import Path

import click

from staffroom.course.folder import Course

_existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
_new_file = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("assignment")
@click.argument("download", type=click.Path(exists=True, path_type=Path))
@click.option("--roster", type=_existing_file, help="The LMS's grade file, or a CSV of students.")
@click.option(
    "--match", "pairs", multiple=True, metavar="ID=STUDENT", help="Say whose unmatched work is."
)
def collect(assignment: str, download: Path, roster: Path | None, pairs: tuple[str, ...]) -> None:
    """File an LMS's zip, or a folder, into submitted/."""
    from staffroom.lms.collect import collect

    settled = {}
    for pair in pairs:
        label, _, student = map(str.strip, pair.rpartition("="))
        if not (label and student):
            raise click.BadParameter(f"write `{pair}` as ID=STUDENT.", param_hint="--match")
        settled[label] = student
    collect(Course.here(), assignment, download, roster, settled)


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--into", type=_existing_file, help="Fill in this grade file from the LMS.")
@click.option(
    "-o", "--output", type=_new_file, help="[default: the screen; with --into, NAME-filled.csv]"
)
@click.option("--column", metavar="TITLE", help="The column to fill, if its title differs.")
@click.option(
    "--scale/--no-scale", default=None, help="Convert to the LMS's maximum, or keep our points."
)
@click.option("--missing-zero", is_flag=True, help="Enter 0 where nothing was handed in.")
def export(
    assignments: tuple[str, ...],
    into: Path | None,
    output: Path | None,
    column: str | None,
    scale: bool | None,
    missing_zero: bool,
) -> None:
    """Write grades as CSV, or into the LMS's own file."""
    from staffroom.lms.fill import Choices, fill
    from staffroom.results.export import export_table

    if output and output.suffix.lower() in (".db", ".toml", ".ipynb", ".py", ".zip", ".xlsx"):
        raise click.BadParameter("the grades are a CSV file, so end it in .csv.", param_hint="-o")
    if into:
        output = output or into.with_stem(f"{into.stem}-filled")
        fill(Course.here(), assignments, into, output, Choices(column, scale, missing_zero))
    elif column or missing_zero or scale is not None:
        raise click.UsageError("--column, --scale and --missing-zero need --into LMS_FILE.")
    else:
        export_table(Course.here(), assignments, output)


@click.command()
@click.argument("assignment")
@click.option("-o", "--output", type=_new_file, help="[default: ASSIGNMENT-feedback.zip]")
def pack(assignment: str, output: Path | None) -> None:
    """Zip the feedback pages for upload to the LMS."""
    from staffroom.pages.pack import pack

    if output and output.suffix.lower() != ".zip":
        raise click.BadParameter("the feedback is a zip, so end it in .zip.", param_hint="-o")
    pack(Course.here(), assignment, output)
