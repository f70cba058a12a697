"""The warm parent: import the libraries once, then fork a child for each request.

It starts with an empty environment and is never sent a master, a test or a student's work, since
every child inherits its memory.
"""

import gc
import importlib
import json
import os
import selectors
import shutil
import signal
import socket
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

from staffroom.sandbox.child import serve
from staffroom.sandbox.confine import Confinement
from staffroom.sandbox.proof import NOT_CONFINED, NotConfined
from staffroom.sandbox.rehearsal import rehearse
from staffroom.sandbox.shell import Shell, make_shell

# What answers commonly import, whether or not the master does.
COMMON_MODULES = (
    "numpy.testing",
    "scipy.linalg",
    "matplotlib.pyplot",
    "sklearn.cross_decomposition",
    "sklearn.decomposition",
    "sklearn.discriminant_analysis",
    "sklearn.pipeline",
    "lowrank.checks",
)


def warm_up(modules: Sequence[str]) -> Shell:
    gc.disable()
    shell = make_shell()
    for module in (*COMMON_MODULES, *modules):
        with suppress(Exception):
            importlib.import_module(module)
    shell.run_statements("pass", (), lambda _: None, lenient=False)
    rehearse()
    for name, loaded in list(sys.modules.items()):
        if (
            name.partition(".")[0] == "staffroom"
        ):  # or `%autoreload` complains that it is unreadable
            vars(loaded).pop("__file__", None)
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    gc.enable()
    return shell


def _fork(channel: int, shell: Shell, confinement: Confinement) -> int:
    confinement.children += 1
    if pid := os.fork():
        os.close(channel)
        return pid
    try:
        os.setsid()
        os.closerange(3, channel)
        os.closerange(channel + 1, 2**16)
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


def _end(pid: int) -> None:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def main(control: int, folder: str, isolation: str, private: list[str], modules: list[str]) -> None:
    """A request is two sockets: the child's channel, and a leash whose closing ends the child."""
    children: dict[int, int] = {}
    try:
        confinement = Confinement(isolation, private)  # type: ignore[arg-type]
        shell = warm_up(modules)
        requests = socket.socket(fileno=control)
        selector = selectors.PollSelector()
        selector.register(control, selectors.EVENT_READ)
        while True:
            for ready, _ in selector.select():
                if ready.fd != control:
                    selector.unregister(ready.fd)
                    _end(children.pop(ready.fd))
                    os.close(ready.fd)
                    continue
                request, descriptors, *_ = socket.recv_fds(requests, 1, 2)
                if not request:
                    return
                channel, leash = descriptors
                children[leash] = _fork(channel, shell, confinement)
                selector.register(leash, selectors.EVENT_READ)
                with suppress(OSError):
                    os.write(leash, b"%d" % children[leash])
    finally:
        for pid in children.values():
            _end(pid)
        shutil.rmtree(folder, ignore_errors=True)


def run() -> None:
    main(**json.loads(sys.argv[1]))
    os._exit(0)


def run_alone(channel: socket.socket) -> None:
    """Be a child with no parent to fork from."""
    serve(channel, warm_up(()), Confinement("none", ()))
