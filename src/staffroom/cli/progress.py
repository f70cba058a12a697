"""Show a command's progress on the terminal."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from staffroom.model.progress import Notice, Report, Step


@contextmanager
def reporting(unit: str = "student") -> Iterator[Report]:
    """Notices go to stderr, and steps to a bar that only a terminal shows."""
    bar: Any = None

    def report(event: Notice | Step) -> None:
        nonlocal bar
        if isinstance(event, Notice):
            click.echo(event.text, err=True)
            return
        if bar is None:
            from tqdm import tqdm

            bar = stack.enter_context(tqdm(unit=unit, disable=None, leave=False))
        bar.total = event.total
        bar.update(event.done - bar.n)

    with ExitStack() as stack:
        yield report
