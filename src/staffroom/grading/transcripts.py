"""Spare the judge from working out again what it has worked out for another student.

A check knows nothing of a student but the replies to its requests, so equal replies lead to the
same next request, and to the same verdict. Every request still goes to each student's own code.
"""

import hashlib
import pickle
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from lowrank.checks.replies import Reply
from lowrank.checks.workspace import Workspace
from staffroom.model.limits import MEGABYTE

MAX_BYTES = 50 * MEGABYTE
_ENTRY_BYTES = 400

T = TypeVar("T")


@dataclass(frozen=True)
class _Request:
    name: str
    call: bytes = b""  # none, to fetch a value

    def put_to(self, workspace: Workspace) -> Reply:
        return workspace.call(self.name, self.call) if self.call else workspace.fetch(self.name)


def _after(history: bytes, request: _Request, reply: Reply) -> bytes:
    digest = hashlib.sha256(history)
    digest.update(pickle.dumps((hash(request), reply), protocol=4))
    return digest.digest()


class Transcripts(Generic[T]):
    """What came next, a request or the result, for the digest of each history of replies."""

    def __init__(self) -> None:
        self._next: dict[bytes, _Request | T] = {}
        self._bytes = 0

    def run(self, key: str, test: Callable[[Workspace], T], workspace: Workspace) -> T:
        """`test(workspace)`, where `key` names all else that its result depends on."""
        history = start = key.encode()
        heard: deque[tuple[_Request, Reply]] = deque()
        while (step := self._next.get(history)) is not None:
            if not isinstance(step, _Request):
                return step
            heard.append((step, reply := step.put_to(workspace)))
            history = _after(history, step, reply)
        recording = _Recording(workspace, heard, start)
        result = test(recording)
        if not recording.strayed and not heard:
            self._keep({**recording.steps, recording.history: result})
        return result

    def _keep(self, steps: dict[bytes, _Request | T]) -> None:
        for history, step in steps.items():
            if history not in self._next:
                self._next[history] = step
                self._bytes += _ENTRY_BYTES + (len(step.call) if isinstance(step, _Request) else 0)
        if self._bytes > MAX_BYTES:
            self._next, self._bytes = {}, 0


class _Recording:
    """A workspace that first gives the replies already heard, so that nothing is called twice."""

    def __init__(
        self, workspace: Workspace, heard: deque[tuple[_Request, Reply]], history: bytes
    ) -> None:
        self._workspace, self._heard, self.history = workspace, heard, history
        self.steps: dict[bytes, _Request] = {}
        self.strayed = False  # whether it asked otherwise than before, as unseeded tests do

    def fetch(self, name: str) -> Reply:
        return self._reply(_Request(name))

    def call(self, name: str, pickled_call: bytes) -> Reply:
        return self._reply(_Request(name, pickled_call))

    def _reply(self, request: _Request) -> Reply:
        asked, reply = self._heard.popleft() if self._heard else (request, None)
        self.strayed |= asked != request
        if reply is None or self.strayed:
            reply = request.put_to(self._workspace)
        self.steps[self.history] = request
        self.history = _after(self.history, request, reply)
        return reply
