"""Grade many submissions at once on this machine's cores."""

import gc
import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Protocol, TypeVar

from staffroom.course.folder import Course
from staffroom.model import pycode
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission
from staffroom.sandbox.confine import Isolation
from staffroom.sandbox.nursery import CAN_FORK, ONE_THREAD, Nursery

T = TypeVar("T")

_nursery: Nursery | None = None  # in a worker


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


def _import_for_judging(masters: Iterable[Master]) -> None:
    """Done before the workers fork, and while the nursery warms up on another core."""
    importlib.import_module("staffroom.grading.grade")
    for master in masters:
        for _, cell in master.scored():
            if cell.judged:
                for module in pycode.imported_modules(f"{cell.preamble}\n{cell.source}"):
                    with suppress(ImportError):
                        importlib.import_module(module)


def _grade(rules: Rules, submission: Submission) -> Result:
    from staffroom.grading.grade import grade

    assert _nursery
    return grade(rules, submission, _nursery)


def _start_worker(nursery: Nursery) -> None:
    """A worker leaves Ctrl-C to its parent, and lives no longer than it."""
    global _nursery
    _nursery = nursery
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait(parent: Any) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, args=[multiprocessing.parent_process()], daemon=True).start()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class LocalWorkers:
    course: Course
    isolation: Isolation
    jobs: int | None = None

    @contextmanager
    def start(self, masters: Sequence[Master]) -> Iterator[Pool]:
        width = self.jobs or usable_cores()
        os.environ.update(ONE_THREAD)
        nursery = Nursery(self.isolation, [self.course.root], modules_to_preload(masters))
        with closing(nursery):
            _import_for_judging(masters)
            gc.freeze()
            executor = futures.ProcessPoolExecutor(
                width,
                multiprocessing.get_context("fork" if CAN_FORK else "spawn"),
                _start_worker,
                (nursery,),
            )
            others = set(multiprocessing.active_children())
            try:
                executor.submit(int).result()  # fork now, before any other thread exists
                yield Pool(lambda *job: executor.submit(_grade, *job), width)
            except futures.BrokenExecutor as error:
                raise StaffroomError(
                    "A grading worker was killed. Nothing is lost: run the command again."
                ) from error
            finally:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
                executor.shutdown(cancel_futures=True)
