"""The warm parent: import the libraries once, then fork a child for each request.

It starts with an empty environment and is never sent a master, a test or a student's work, since
every child inherits its memory. At the first request for the heavy libraries, it forks a second
parent to load them.
"""

import json
import os
import selectors
import shutil
import signal
import socket
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress

from staffroom.sandbox.child import serve
from staffroom.sandbox.confine import Confinement, Isolation
from staffroom.sandbox.proof import NOT_CONFINED, NotConfined
from staffroom.sandbox.shell import Shell
from staffroom.sandbox.warm_up import add_heavy_libraries, warm_shell


def _close_all_but(kept: Iterable[int]) -> None:
    first = 3
    for descriptor in (*sorted(kept), 2**16):
        if first < descriptor:
            os.closerange(first, descriptor)
        first = descriptor + 1


def _fork(channel: int, shell: Shell, confinement: Confinement) -> int:
    confinement.children += 2  # one parent's are even and the other's odd
    if pid := os.fork():
        os.close(channel)
        return pid
    try:
        os.setsid()
        _close_all_but([channel, *confinement.inherited])
        connection = socket.socket(fileno=channel)
        serve(connection, shell, confinement)
    except NotConfined as fault:
        connection.sendall(NOT_CONFINED + str(fault).encode())
    except (StopIteration, ConnectionError):
        pass  # the grader has gone
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def _fork_heavy_parent(control: int, shell: Shell, confinement: Confinement) -> int:
    if pid := os.fork():
        os.close(control)
        return pid
    try:
        _close_all_but([control, *confinement.inherited])
        confinement.children += 1
        add_heavy_libraries()
        _answer_requests(control, None, shell, confinement)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def _end(pid: int) -> None:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _answer_requests(
    control: int, heavy: int | None, shell: Shell, confinement: Confinement
) -> None:
    """A request is two sockets: the child's channel, and a leash whose closing ends the child."""
    children: dict[int, int] = {}
    heavy_parent = 0
    requests, selector = socket.socket(fileno=control), selectors.PollSelector()
    for descriptor in filter(None, (control, heavy)):
        selector.register(descriptor, selectors.EVENT_READ)
    try:
        while True:
            for ready, _ in selector.select():
                if ready.fd == control:
                    request, descriptors, *_ = socket.recv_fds(requests, 1, 2)
                    if not request:
                        return
                    channel, leash = descriptors
                    children[leash] = _fork(channel, shell, confinement)
                    selector.register(leash, selectors.EVENT_READ)
                    with suppress(OSError):
                        os.write(leash, b"%d" % children[leash])
                    continue
                selector.unregister(ready.fd)
                if ready.fd in children:
                    _end(children.pop(ready.fd))
                    os.close(ready.fd)
                elif _holds_a_request(ready.fd):
                    heavy_parent = _fork_heavy_parent(ready.fd, shell, confinement)
    finally:
        for pid in children.values():
            _end(pid)
        if heavy_parent:
            os.waitpid(heavy_parent, 0)


def _holds_a_request(control: int) -> bool:
    with socket.socket(fileno=os.dup(control)) as requests:
        return bool(requests.recv(1, socket.MSG_PEEK))


def main(
    light: int,
    heavy: int,
    folder: str,
    isolation: Isolation,
    private: list[str],
    modules: list[str],
) -> None:
    try:
        confinement = Confinement(isolation, private)
        _answer_requests(light, heavy, warm_shell(modules), confinement)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def run() -> None:
    main(**json.loads(sys.argv[1]))
    os._exit(0)


def run_alone(channel: socket.socket) -> None:
    """Be a child with no parent to fork from."""
    serve(channel, warm_shell(()), Confinement("none", ()))
