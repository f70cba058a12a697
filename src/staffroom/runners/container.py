"""Grade in Docker or Podman. Nothing is mounted: jobs and results cross its standard streams."""

import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import IO

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, silent
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission
from staffroom.runners.container_image import ensure_image, running_engine
from staffroom.runners.container_messages import (
    Done,
    Failed,
    Job,
    Ready,
    Start,
    receive_reply,
    send_request,
)
from staffroom.runners.pool import Pool

STOP_SECONDS = 10
_OPTIONS = ("--rm", "--interactive", "--network=none", "--security-opt=no-new-privileges")
_NO_LOG = "--log-driver=none"  # or the engine would keep a copy of every result


class _Connection:
    """The host's end of one container."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], errors: IO[bytes]) -> None:
        self._requests, self._replies, self._errors = requests, replies, errors
        self._pending: dict[int, Future[Result]] = {}
        self._numbers, self._lock = count(), threading.Lock()
        self._rules: Rules | None = None
        self._failure: StaffroomError | None = None

    def open(self, start: Start) -> Pool:
        self._send(start)
        ready = receive_reply(self._replies)
        if not isinstance(ready, Ready):
            raise self._stopped()
        threading.Thread(target=self._listen, daemon=True).start()
        return Pool(self._submit, ready.width)

    def _send(self, message: Start | Job) -> None:
        with suppress(OSError):  # its replies end too, and that is reported
            send_request(self._requests, message)

    def _submit(self, rules: Rules, submission: Submission) -> Future[Result]:
        number, future = next(self._numbers), Future[Result]()
        with self._lock:
            if self._failure:
                raise self._failure
            self._pending[number] = future
        self._send(Job(number, None if rules is self._rules else rules, submission))
        self._rules = rules
        return future

    def _listen(self) -> None:
        reply = None
        with suppress(Exception):  # whatever goes wrong, nobody may be left waiting
            while isinstance(reply := receive_reply(self._replies), Done):
                self._pending.pop(reply.number).set_result(reply.result)
        with self._lock:
            failed = StaffroomError(reply.message) if isinstance(reply, Failed) else self._stopped()
            self._failure = failed
            for future in self._pending.values():
                future.set_exception(failed)

    def _stopped(self) -> StaffroomError:
        said = ""
        with suppress(ValueError):  # closed, when the run is over
            self._errors.seek(0)
            said = "".join(self._errors.read().decode(errors="replace").strip().splitlines()[-1:])
        return StaffroomError(
            f"The grading container stopped ({said or 'it gave no reason'}). What is graded so "
            "far is recorded: check that the engine is running and has memory, then run this again."
        )


@dataclass(frozen=True)
class ContainerWorkers:
    course: Course
    why_needed: str
    jobs: int | None = None
    report: Report = silent

    @contextmanager
    def start(self, masters: Sequence[Master]) -> Iterator[Pool]:
        engine = running_engine(self.why_needed)
        image = ensure_image(engine, self.course, masters, self.report)
        with tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(
                [engine, "run", *_OPTIONS, _NO_LOG, image],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
            assert process.stdin and process.stdout
            try:
                connection = _Connection(process.stdin, process.stdout, errors)
                yield connection.open(Start(list(masters), self.jobs))
            finally:
                with suppress(OSError):
                    process.stdin.close()
                try:
                    process.wait(STOP_SECONDS)
                except subprocess.TimeoutExpired:
                    process.kill()
