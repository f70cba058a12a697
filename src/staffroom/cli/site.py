"""The command that writes the public site."""

from pathlib import Path

import click

from staffroom.cli.progress import reporting
from staffroom.course.folder import Course


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="By default, site/ in the course.",
)
def site(output: Path | None) -> None:
    """Write a public site and lecture decks from the released lessons."""
    from staffroom.site.build import build_site

    course = Course.here()
    folder = output or course.root / "site"
    with reporting() as report:
        lessons = build_site(course, folder, report)
    click.echo(f"Wrote {folder / 'index.html'}, with {', '.join(lessons)}.")
    click.echo("Publish that folder alone, never the course's own repository.")
