"""Grade many submissions at once on this machine's cores."""

import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from staffroom.analysis import pycode
from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Submission
from staffroom.runners.pool import Pool, modules_to_preload
from staffroom.sandbox.confine import Isolation
from staffroom.sandbox.launcher import CAN_FORK, ONE_THREAD, Launcher

_NEEDED_BY_WORKERS = (
    "staffroom.grading.grade",
    "staffroom.markup.prose",
    "IPython.core.inputtransformer2",
)
_launcher: Launcher | None = None  # in a worker
_unpickled = lru_cache(maxsize=2)(pickle.loads)  # so that what rules have worked out is kept


def _prepare_for_judging(masters: Iterable[Master]) -> None:
    """Done before the workers fork, and while the launcher warms up on another core."""
    from staffroom.grading.outline import outline_of

    for module in _NEEDED_BY_WORKERS:
        importlib.import_module(module)
    for master in masters:
        for notebook in master.notebooks:
            outline_of(notebook)
            for cell in notebook.cells:
                if cell.type == "code":
                    pycode.names(cell.released)
        for _, cell in master.scored():
            if cell.judged:
                for module in pycode.imported_modules(f"{cell.preamble}\n{cell.source}"):
                    with suppress(ImportError):
                        importlib.import_module(module)


def _grade(rules: bytes, submission: Submission) -> Result:
    from staffroom.grading.grade import grade

    assert _launcher
    return grade(_unpickled(rules), submission, _launcher)


def _start_worker(launcher: Launcher) -> None:
    """A worker leaves Ctrl-C to its parent, and lives no longer than it."""
    global _launcher
    _launcher = launcher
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

    def start(self, masters: Sequence[Master]) -> AbstractContextManager[Pool]:
        return local_pool(self.isolation, [self.course.root], masters, self.jobs)


@contextmanager
def local_pool(
    isolation: Isolation, private: Sequence[Path], masters: Sequence[Master], jobs: int | None
) -> Iterator[Pool]:
    width = jobs or usable_cores()
    os.environ.update(ONE_THREAD)
    launcher = Launcher(isolation, private, modules_to_preload(masters))
    with closing(launcher):
        _prepare_for_judging(masters)
        gc.freeze()
        executor = futures.ProcessPoolExecutor(
            width,
            multiprocessing.get_context("fork" if CAN_FORK else "spawn"),
            _start_worker,
            (launcher,),
        )
        others = set(multiprocessing.active_children())
        try:
            executor.submit(int).result()  # fork now, before any other thread exists
            yield Pool(lambda rules, job: executor.submit(_grade, pickle.dumps(rules), job), width)
        except futures.BrokenExecutor as error:
            raise StaffroomError(
                "A grading worker was killed. Nothing is lost: run the command again."
            ) from error
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            executor.shutdown(cancel_futures=True)
