"""One submission's process: confine itself, then run cells and answer calls on request."""

import asyncio
import inspect
import marshal
import os
import socket
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from lowrank.checks.workspace import MAX_ERROR_CHARACTERS, Namespace, Reply
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox import wire
from staffroom.sandbox.capture import TEST_FILENAME, Capture, Stream, student_is_running
from staffroom.sandbox.confine import Confinement
from staffroom.sandbox.shadows import Patches, Shadows
from staffroom.sandbox.shell import Shell

_INSTRUCTORS = ("provided", "test")


def serve(channel: socket.socket, shell: Shell, confinement: Confinement) -> None:
    requests = _requests(channel)
    setup = next(requests)
    scratch, limits = Path(setup.pop("scratch")), Limits(**setup.pop("limits"))
    os.chdir(scratch)
    tempfile.tempdir = str(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    if listener := confinement.apply(scratch, limits):
        with listener:
            socket.send_fds(channel, [b"."], [listener.fileno()])
    else:
        channel.sendall(b".")
    quiet = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(quiet, descriptor)
    sys.path.insert(0, "")
    shell.capture = Capture(limits.output_mb * MEGABYTE)
    child = _Child(channel, shell, **setup)
    for request in requests:
        child.send("done", getattr(child, request.pop("do"))(**request))


def _requests(channel: socket.socket) -> Iterator[dict[str, Any]]:
    unpacker = wire.unpacker()
    while received := channel.recv(2**16):
        unpacker.feed(received)
        yield from unpacker


def _describe(error: BaseException) -> dict[str, Any]:
    frames = list(traceback.walk_tb(error.__traceback__))
    lines = [line for frame, line in frames if frame.f_globals.get("__name__") == "__main__"]
    text = error.msg if isinstance(error, SyntaxError) else error
    return {
        "name": type(error).__name__,
        "text": str(text)[:MAX_ERROR_CHARACTERS],
        "line": getattr(error, "lineno", None) or (lines[0] if lines else 0),
        "by_test": bool(frames) and frames[-1][0].f_code.co_filename == TEST_FILENAME,
    }


class _Child:
    def __init__(
        self,
        channel: socket.socket,
        shell: Shell,
        used_as_code: list[str],
        graded: list[str],
        guarded_modules: list[str] | None,
    ) -> None:
        self._channel, self._shell, self._pid = channel, shell, os.getpid()
        self._variables = shell.user_ns
        self._shadows = Shadows(self._variables, used_as_code, graded)
        self._patches = None if guarded_modules is None else Patches(guarded_modules)
        self._testing = self._complained = False
        self._streams = Stream(shell.capture.write, 1), Stream(self._on_stderr, 2)
        warnings.showwarning = lambda message, kind, *_, **__: print(f"{kind.__name__}: {message}")

    def send(self, kind: str, detail: Any) -> None:
        if os.getpid() != self._pid:  # a cell has forked, and this is the copy
            os._exit(0)
        self._channel.sendall(wire.pack([kind, detail]))

    def _on_stderr(self, text: str) -> None:
        self._shell.capture.write(text)
        if self._testing and text and not student_is_running():
            self._complained = True

    @contextmanager
    def _running(self, role: str, reads: list[str]) -> Iterator[None]:
        """Start from the usual surroundings, whatever an earlier cell left."""
        if self._patches and role in _INSTRUCTORS:
            self._patches.undo()
        self._shell.capture.begin()
        sys.stdout, sys.stderr = self._streams
        with ExitStack() as stack:
            if role in _INSTRUCTORS:
                stack.enter_context(self._shadows.instructors_cell(reads))
            elif role == "answer":
                stack.enter_context(self._shadows.lifted())
            else:
                stack.enter_context(warnings.catch_warnings())
                stack.callback(np.seterr, **np.geterr())
                stack.callback(os.chdir, os.getcwd())
            yield
        if self._patches and role in _INSTRUCTORS:
            self._patches.remember()

    def _shown(self, errors: list[BaseException]) -> dict[str, Any]:
        capture = self._shell.capture
        described = [_describe(error) for error in errors[:10]]
        return {"outputs": capture.outputs, "capped": capture.capped, "errors": described}

    def cell(self, source: str, role: str, reads: list[str], skip: list[int]) -> dict[str, Any]:
        def announce(statement: int) -> None:
            self._shadows.remember()
            self.send("at", statement)

        with self._running(role, reads):
            errors = self._shell.run_statements(source, skip, announce, role not in _INSTRUCTORS)
            self._shadows.remember()
        return self._shown(errors)

    def test(self, compiled: list[bytes], reads: list[str]) -> dict[str, Any]:
        """Run an nbgrader test. The shell has no part in it, so neither have its hooks."""
        errors, value = [], None
        self._complained = False
        with self._running("test", reads):
            self._testing = True
            try:
                for code in map(marshal.loads, compiled):
                    value = eval(code, self._variables)
                    if code.co_flags & inspect.CO_COROUTINE:
                        value = asyncio.run(value)
                value = None if value is None else repr(value)[:MAX_ERROR_CHARACTERS]
            except BaseException as error:
                errors, value = [error], None
            self._testing = False
            self._shell.events.trigger("post_execute")
        return self._shown(errors) | {"value": value, "complained": self._complained}

    def fetch(self, name: str) -> Reply:
        with self._running("answer", []):
            return Namespace(self._variables).fetch(name)

    def call(self, name: str, pickled_call: bytes) -> Reply:
        with self._running("answer", []):
            return Namespace(self._variables).call(name, pickled_call)
