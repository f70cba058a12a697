"""The commands that show results and take marks."""

from pathlib import Path

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course

_students = click.option(
    "--student", "students", multiple=True, metavar="S", help="Only this student."
)


@click.command()
@click.argument("assignments", nargs=-1)
@_students
def feedback(assignments: tuple[str, ...], students: tuple[str, ...]) -> None:
    """Write each student's page into feedback/."""
    from staffroom.pages.feedback import write_feedback

    with reporting() as report:
        done = write_feedback(Course.here(), assignments, students, report)
    for pages in done.written:
        click.echo(f"{pages.assignment}: {pages.total} written to feedback/")
        if pages.waiting:
            click.echo(f"  of which {pages.waiting} still waiting for marks, and say so")
        if pages.held:
            click.echo(f"  of which {pages.held} held, and say why")
    done.require_complete()


@click.command()
@click.argument("assignment", required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8888, or the next free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--no-sandbox", is_flag=True, help="Regrade without the sandbox. Unsafe.")
def mark(assignment: str | None, port: int | None, no_browser: bool, no_sandbox: bool) -> None:
    """Open the marking desk in the browser."""
    from staffroom.marking.desk.server import serve

    with reporting() as report:
        serve(Course.here(), assignment, port, not no_browser, no_sandbox, report)


@click.command()
@click.argument("assignment")
@click.option(
    "--parts", type=click.IntRange(1), default=1, metavar="N", help="Split each among N markers."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="[default: sheets/ASSIGNMENT]",
)
@click.option("--xlsx", is_flag=True, help="Write Excel workbooks, not CSV files.")
def sheets(assignment: str, parts: int, output: Path | None, xlsx: bool) -> None:
    """Write a marking sheet for each written question or task."""
    from staffroom.marking.sheets import write_sheets

    done = write_sheets(Course.here(), assignment, parts, output, ".xlsx" if xlsx else ".csv")
    name = done.assignment
    for sheet in done.written:
        click.echo(f"{sheet.path}: {sheet.unmarked} of {sheet.answers} to mark")
    if done.left_out:
        click.echo(
            f"Left out: {done.left_out} held or not graded. `staffroom status {name}` says why."
        )
    click.echo(
        f"Next: fill in `mark` and `comment`, save as .xlsx or CSV UTF-8, and run "
        f"`staffroom marks {name} {done.folder}`."
        if done.written
        else "Every written answer is blank, so there is nothing to mark."
    )


@click.command()
@click.argument("assignment")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace marks entered since a sheet was written.")
def marks(assignment: str, files: tuple[Path, ...], overwrite: bool) -> None:
    """Import filled marking sheets, or folders of them."""
    from staffroom.marking.importing import import_marks

    with reporting() as report:
        done = import_marks(Course.here(), assignment, files, overwrite, report)
    for line in done.outdated:
        click.echo(line)
    click.echo(
        f"{done.assignment}: marks entered: {done.marks}, comments entered: {done.comments}, "
        f"answers still to mark: {done.still_to_mark}"
    )
    if done.marks or done.comments:
        click.echo(f"Next: `staffroom feedback {done.assignment}` puts them on students' pages.")


@click.command()
@click.argument("assignments", nargs=-1)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: report.html]"
)
def report(assignments: tuple[str, ...], output: Path | None) -> None:
    """Write one page on how the class did."""
    from staffroom.pages.report import write_report

    course = Course.here()
    path = output or course.root / "report.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the report is a web page, so end it in .html.", param_hint="-o")
    write_report(course, assignments, path)
    click.echo(f"Wrote {path}")
