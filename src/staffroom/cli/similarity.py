"""The command that compares submissions."""

from pathlib import Path

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course

MAX_LISTED = 20


@click.command()
@click.argument("assignment")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A page, or a table if it ends in .csv [default: similarity.html].",
)
@click.option(
    "--against",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also compare with this earlier term's folder.",
)
def similarity(assignment: str, output: Path | None, against: tuple[Path, ...]) -> None:
    """List the pairs of submissions that are worth a look. It changes no score."""
    from staffroom.pages.similarity import write_similarity

    course = Course.here()
    path = output or course.root / "similarity.html"
    if path.suffix.lower() not in (".html", ".htm", ".csv"):
        raise click.BadParameter("end it in .html or .csv.", param_hint="-o")
    with reporting("submission") as report:
        done = write_similarity(course, assignment, path, against, report)
    count = len(done.findings)
    lines = [
        f"{done.assignment}: {done.compared} compared, {count} pair{'s' * (count != 1)} to look at"
    ]
    lines += [f"  {each.student} and {each.other}" for each in done.findings[:MAX_LISTED]]
    lines += [f"  and {count - MAX_LISTED} more"] * (count > MAX_LISTED)
    lines += [f"  no readable notebook: {', '.join(done.unread)}"] * bool(done.unread)
    for line in lines:  # names come from students, and go to a terminal
        click.echo("".join(filter(str.isprintable, line)))
    click.echo(
        f"Wrote {path}. It is for the staff only, and shows things to look at, not findings."
    )
