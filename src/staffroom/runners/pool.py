"""What every runner offers: a pool that takes submissions and yields results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Protocol, TypeVar

from staffroom.analysis import pycode
from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission

T = TypeVar("T")


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Rules, Submission], "futures.Future[Result]"]
    width: int

    def grade(self, jobs: Iterable[tuple[T, Rules, Submission]]) -> Iterator[tuple[T, Result]]:
        """Each job's label and result, as they finish. Only a few jobs are read ahead."""
        jobs = iter(jobs)
        running: dict[futures.Future[Result], T] = {}
        while True:
            for label, rules, submission in islice(jobs, 2 * self.width + 2 - len(running)):
                running[self.submit(rules, submission)] = label
            if not running:
                return
            for done in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
                yield running.pop(done), done.result()


class Workers(Protocol):
    def start(self, masters: Sequence[Master]) -> AbstractContextManager[Pool]: ...


def modules_to_preload(masters: Iterable[Master]) -> set[str]:
    """What the instructor's code imports in the student's process."""
    return {
        module
        for master in masters
        for notebook in master.notebooks
        for cell in notebook.with_role("provided", "test")
        if cell.type == "code" and not cell.demo and not cell.judged
        for module in pycode.imported_modules(cell.source)
    }
