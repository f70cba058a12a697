"""Grade on a Dask cluster. Jobs travel as bytes, so workers need no shared file system."""

import asyncio
import pickle
import socket
import threading
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.result import Result
from staffroom.runners.fingerprint import environment
from staffroom.runners.pool import Pool, modules_to_preload
from staffroom.sandbox.confine import Isolation
from staffroom.sandbox.launcher import Launcher

CONNECT_SECONDS = 10
MIN_WIDTH = 32  # keeps work queued for workers that are still starting

_launchers: dict[str, Launcher] = {}  # in a worker, by run
_lock = threading.Lock()


@dataclass(frozen=True)
class _Run:
    id: str
    environment: dict[str, str]
    isolation: Isolation
    course_root: str
    modules: frozenset[str]


def _require_same_environment(expected: dict[str, str]) -> None:
    here = environment()
    if differences := [
        f"{n} {here.get(n)}, not {v}" for n, v in expected.items() if here.get(n) != v
    ]:
        raise StaffroomError(
            f"A worker on {socket.gethostname()} is refused: it has {'; '.join(differences)}. "
            "Install the same course and library versions there, or stop that worker."
        )


def _grade(job: bytes) -> Result:
    from staffroom.grading.grade import grade

    run, rules, submission = pickle.loads(job)
    with _lock:
        if run.id not in _launchers:
            _require_same_environment(run.environment)
            _launchers[run.id] = Launcher(run.isolation, [Path(run.course_root)], run.modules)
    return grade(rules, submission, _launchers[run.id])


def _finish(run_id: str) -> None:
    with _lock:
        if launcher := _launchers.pop(run_id, None):
            launcher.close()


async def _knock(address: str) -> None:
    """Try the address first: a Client that fails on one hangs at exit, then prints a traceback."""
    import distributed

    options = distributed.Security().get_connection_args("client")
    connection = await distributed.comm.connect(address, timeout=CONNECT_SECONDS, **options)
    await connection.close()


@dataclass(frozen=True)
class ClusterWorkers:
    course: Course
    isolation: Isolation
    address: str
    report: Report = silent

    @contextmanager
    def start(self, masters: Sequence[Master]) -> Iterator[Pool]:
        try:
            import distributed
        except ImportError as error:
            raise StaffroomError(
                "`--scheduler` needs Dask. Install it with `pip install distributed`."
            ) from error
        try:
            asyncio.run(_knock(self.address))
            client = distributed.Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise StaffroomError(
                f"No Dask scheduler answers at {self.address} ({error}). Check the address and, "
                "for tls://, the certificates."
            ) from error
        modules = frozenset(modules_to_preload(masters))
        run = _Run(uuid.uuid4().hex, environment(), self.isolation, str(self.course.root), modules)
        with client:
            threads = sum(client.nthreads().values())
            if not threads:
                self.report(Notice("The cluster has no workers yet. Waiting for one."))
            try:
                client.run(_require_same_environment, run.environment)
            except (ImportError, AttributeError) as error:
                raise StaffroomError(
                    f"A worker is refused: it lacks this version of the course ({error}). "
                    "Install it there, or stop that worker."
                ) from error
            executor = client.get_executor(pure=False)
            try:
                yield Pool(
                    lambda *job: executor.submit(_grade, pickle.dumps((run, *job))),
                    max(threads, MIN_WIDTH),
                )
            except (distributed.KilledWorker, CancelledError, ImportError) as error:
                raise StaffroomError(
                    f"The cluster failed ({type(error).__name__}). What is graded so far is "
                    "recorded: check its logs, then run the command again."
                ) from error
            finally:
                with suppress(Exception):  # the cluster may be gone
                    client.run(_finish, run.id, on_error="ignore")
