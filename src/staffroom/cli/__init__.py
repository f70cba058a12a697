"""The `staffroom` command. Each command imports what it needs when it runs, to start quickly."""

import errno
from typing import Any

import click

from staffroom.cli import grading, lms, results, similarity, status, teaching
from staffroom.model.errors import StaffroomError


class _Staffroom(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except StaffroomError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            remedy = "Free some space" if full else "Check the path and its permissions"
            cause = ": ".join(
                str(part) for part in (error.filename, error.strerror or error) if part
            )
            raise click.ClickException(f"{cause}. {remedy}, then run this again.") from error


@click.group(cls=_Staffroom, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lowrank-course")
def main() -> None:
    """Release, collect, grade and return nbgrader assignments. Run it in a course folder."""


for module in (teaching, grading, lms, status, results, similarity):
    for command in vars(module).values():
        if isinstance(command, click.Command):
            main.add_command(command)
