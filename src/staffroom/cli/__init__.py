"""The `staffroom` command. Each command imports what it needs when it runs, to start quickly."""

import errno
import gc
import io
import sys
from typing import Any

import click

from staffroom.cli import (
    grading,
    lms,
    lms_api,
    questions,
    results,
    similarity,
    site,
    status,
    teaching,
    upkeep,
)
from staffroom.model.errors import StaffroomError


class _Staffroom(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # Windows gives a pipe a code page that lacks most of the letters in people's names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        gc.set_threshold(10_000)  # a class is many small records, and few of them are garbage
        return super().main(*arguments, **options)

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


for module in (
    teaching,
    site,
    upkeep,
    questions,
    grading,
    lms,
    lms_api,
    status,
    results,
    similarity,
):
    for command in vars(module).values():
        if isinstance(command, click.Command):
            main.add_command(command)
