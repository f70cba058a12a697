"""One submission's process: confine itself, then run cells and answer calls on request."""

import asyncio
import inspect
import marshal
import os
import re
import socket
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from IPython.lib.pretty import pretty

from lowrank.checks.replies import Reply
from lowrank.checks.workspace import MAX_ERROR_CHARACTERS, Namespace
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox import bookmark, wire
from staffroom.sandbox.capture import TEST_FILENAME, Capture, Stream, student_is_running
from staffroom.sandbox.confine import Confinement
from staffroom.sandbox.messages import (
    MAX_ERRORS,
    MAX_OUTPUTS,
    Answered,
    CallFunction,
    Error,
    Exhausted,
    Message,
    Ran,
    Request,
    RunCell,
    RunTest,
    Setup,
)
from staffroom.sandbox.shadows import Patches, Shadows
from staffroom.sandbox.shell import Shell, pretend_to_be_colab

_INSTRUCTORS = ("provided", "test")


def serve(channel: socket.socket, shell: Shell, confinement: Confinement) -> None:
    requests = _requests(channel)
    setup = next(requests)
    scratch, limits = Path(setup.scratch), Limits(**setup.limits)
    os.chdir(scratch / setup.folder)
    tempfile.tempdir = str(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    move_bookmark = bookmark.mover(scratch)
    if listener := confinement.apply(scratch, limits):
        with listener:
            socket.send_fds(channel, [b"."], [listener.fileno()])
    else:
        channel.sendall(b".")
    quiet = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(quiet, descriptor)
    # As in a kernel, the notebook's folder comes after the standard library and before the rest.
    installed = (i for i, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(installed, 0), "")
    shell.capture = Capture(limits.output_mb * MEGABYTE)
    child = _Child(channel, requests, shell, setup, move_bookmark)
    out_of_memory = wire.pack(Exhausted())  # ready, since there will be no room to make it
    try:
        for request in requests:
            child.send(child.answer(request))
    except MemoryError:
        channel.sendall(out_of_memory)


def _requests(channel: socket.socket) -> Iterator[Any]:
    unpacker = wire.Unpacker(trusted=True)
    while received := channel.recv(2**16):
        unpacker.feed(received)
        yield from unpacker


def _surroundings() -> object:
    """What a scratch cell may set that makes right code fail."""
    return os.stat(".").st_ino, np.geterr(), [f for f in warnings.filters if f[0] == "error"]


class _Child:
    def __init__(
        self,
        channel: socket.socket,
        requests: Iterator[Any],
        shell: Shell,
        setup: Setup,
        move_bookmark: Callable[[int], None],
    ) -> None:
        manner = setup.manner
        shell.tracker.python = manner.python and (manner.python[0], manner.python[1])
        self._move_bookmark = move_bookmark
        self._channel, self._shell, self._pid = channel, shell, os.getpid()
        self._variables, self._repairing = shell.user_ns, manner.repairing
        self._shadows = Shadows(self._variables, manner.guards, manner.repairing)
        self._patches = (
            None if manner.guards.modules is None else Patches(manner.guards, setup.scratch)
        )
        self._requests, self._asked_of = requests, ""
        self._errors: list[Error] = []  # of the check's request under way
        self._workspace = Namespace(
            self._variables,
            lambda error: self._errors.append(self._describe(error)),
            self._exchange,
        )
        self._harmless = manner.guards.harmless_stderr
        self._complaints: list[str] | None = None  # while a test runs
        self._instructors_files: tuple[str, ...] = (TEST_FILENAME,)
        self._streams: Any = Stream(shell.capture.write, 1), Stream(self._on_stderr, 2)
        warnings.showwarning = lambda message, kind, *_, **__: print(f"{kind.__name__}: {message}")

    def _end_if_a_copy(self) -> None:
        if os.getpid() != self._pid:  # a cell has forked
            os._exit(0)

    def send(self, message: Message) -> None:
        self._end_if_a_copy()
        self._channel.sendall(wire.pack(message))

    def answer(self, request: Request) -> Ran | Answered[Reply]:
        match request:
            case RunCell():
                return self._cell(request)
            case RunTest():
                return self._test(request)
            case CallFunction():
                return self._call(request)

    def _on_stderr(self, text: str) -> None:
        self._shell.capture.write(text)
        if self._complaints is None or not text:
            return
        if not student_is_running(self._instructors_files, _Child._test.__code__):
            self._complaints.append(text)

    @contextmanager
    def _running(self, role: str, reads: list[str]) -> Iterator[None]:
        """Start from what the instructor's cells set up, whatever a student's cell left."""
        if self._patches and role in _INSTRUCTORS:
            self._patches.undo()
        self._shell.capture.begin()
        sys.stdout, sys.stderr = self._streams
        with ExitStack() as stack:
            if role in _INSTRUCTORS:
                stack.enter_context(self._shadows.instructors_cell(reads))
            elif self._repairing and role == "answer":
                stack.enter_context(self._shadows.lifted())
            elif self._repairing:
                stack.enter_context(warnings.catch_warnings())
                stack.callback(np.seterr, **np.geterr())
                stack.callback(os.chdir, os.getcwd())
            yield
        if self._patches and role in _INSTRUCTORS:
            self._patches.remember()
            self._streams = sys.stdout, sys.stderr

    def _describe(self, error: BaseException) -> Error:
        frames = list(traceback.walk_tb(error.__traceback__))
        lines = [line for frame, line in frames if frame.f_globals.get("__name__") == "__main__"]
        line = error.lineno if isinstance(error, SyntaxError) else None
        return Error(
            type(error).__name__,
            str(error.msg if isinstance(error, SyntaxError) else error)[:MAX_ERROR_CHARACTERS],
            line or (lines[0] if lines else 0) or 0,
            bool(frames) and frames[-1][0].f_code.co_filename == TEST_FILENAME,
            isinstance(error, MemoryError),
            self._shell.tracker.cause_of(error),
        )

    def _ran(self, errors: list[BaseException], **details: Any) -> Ran:
        capture = self._shell.capture
        described = [self._describe(error) for error in errors[:MAX_ERRORS]]
        outputs: Any = capture.outputs[:MAX_OUTPUTS]
        capped = capture.capped or len(capture.outputs) > MAX_OUTPUTS
        return Ran(outputs, capped, described, **details)

    def _cell(self, cell: RunCell) -> Ran:
        def announce(statement: int) -> None:
            self._shadows.remember()
            self._end_if_a_copy()
            self._move_bookmark(statement)

        own = cell.role not in _INSTRUCTORS
        if not own:
            self._instructors_files += (f"<ipython-input-{self._shell.execution_count}-",)
        for_colab = own and "google.colab" in cell.source
        if for_colab and self._repairing:
            pretend_to_be_colab()
        before = _surroundings() if cell.role == "extra" else None
        with self._running(cell.role, cell.reads):
            lenient = own and self._repairing
            errors = self._shell.run_statements(cell.source, cell.skip, announce, lenient)
            self._shadows.remember()
        upset = before is not None and before != _surroundings()
        displaced = bool(self._shadows.displaced())
        mishap = own and (self._shell.cut_short or upset or displaced or for_colab)
        return self._ran(errors, mishap=mishap, unavailable=self._shell.first_unavailable)

    def _test(self, test: RunTest) -> Ran:
        """Run an nbgrader test. The shell does not run it, so its hooks cannot hide a failure."""
        value, complaints, self._shell.inputs = None, list[str](), 0
        spoiled = self._shell.tracker.behind(test.reads)
        with self._running("test", test.reads), self._shell.as_a_cell(test.released) as errors:
            as_typed = SimpleNamespace(raw_cell=test.released, transformed_cell=test.released)
            self._shell.events.trigger("pre_run_cell", as_typed)  # where `%autoreload` acts
            self._complaints = complaints
            try:
                for code in map(marshal.loads, test.compiled):
                    value = eval(code, self._variables)
                    if code.co_flags & inspect.CO_COROUTINE:
                        value = asyncio.run(value)
                if value is not None:
                    self._shell.displayhook.update_user_ns(value)
                    value = pretty(value)[:MAX_ERROR_CHARACTERS]
            except BaseException as error:
                errors.append(error)
                value = None
            self._complaints = None
        complaint = "".join(complaints)
        complained = bool(complaint) and not (
            self._harmless and re.search(self._harmless, complaint)
        )
        unavailable = spoiled or self._shell.unavailable_to([])
        return self._ran(errors, value=value, complained=complained, unavailable=unavailable)

    def _call(self, request: CallFunction) -> Answered[Reply]:
        self._asked_of = request.name
        self._shell.inputs = 0
        self._shell.capture.begin()
        sys.stdout, sys.stderr = self._streams
        with self._shadows.lifted() if self._repairing else nullcontext():
            reply = self._workspace.call(request.name, request.pickled_call)
        return self._answered(reply)

    def _answered(self, reply: Reply) -> Answered[Reply]:
        errors, self._errors = self._errors[:MAX_ERRORS], []
        return Answered(reply, errors, self._shell.unavailable_to([self._asked_of]))

    def _exchange(self, reply: Reply) -> bytes:
        """In the middle of a call, as when the student's code calls a function of the check's."""
        self.send(self._answered(reply))
        return bytes(next(self._requests).pickled_call)
