"""Where children come from: a warm parent, or a new interpreter each where there is no fork."""

import json
import multiprocessing
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from staffroom.model.errors import StaffroomError
from staffroom.sandbox.confine import Isolation, missing_support

CAN_FORK = hasattr(os, "fork")
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# The only variables passed on: they say where libraries are and how they must compute.
_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class Launched(NamedTuple):
    pid: int
    channel: socket.socket
    end: Callable[[], None]  # kills the child and all that it started


class Launcher:
    """Starts warming up at once. Forked workers may share one."""

    def __init__(
        self, isolation: Isolation, private: Iterable[Path], modules: Iterable[str]
    ) -> None:
        if isolation == "sandbox" and (reason := missing_support()):
            raise StaffroomError(
                f"Students' code cannot be sandboxed on {socket.gethostname()}: {reason}."
            )
        self.folder = Path(tempfile.mkdtemp(prefix="staffroom-")).resolve()
        self._parent = None
        if not CAN_FORK:
            return
        (self._light, light), (self._heavy, heavy) = socket.socketpair(), socket.socketpair()
        settings = {
            "light": light.fileno(),
            "heavy": heavy.fileno(),
            "folder": str(self.folder),
            "isolation": isolation,
            "private": [*map(str, private), os.path.expanduser("~")],
            "modules": sorted(modules),
        }
        start = "import gc; gc.disable(); from staffroom.sandbox.parent import run; run()"
        with light, heavy:
            self._parent = subprocess.Popen(
                [sys.executable, "-P", "-c", start, json.dumps(settings)],
                cwd=self.folder,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[light.fileno(), heavy.fileno()],
                start_new_session=True,
            )

    def _environment(self) -> dict[str, str]:
        fonts = platformdirs.user_cache_path("staffroom") / "matplotlib"
        try:
            fonts.mkdir(parents=True, exist_ok=True)
        except OSError:
            fonts = self.folder
        extra = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        return {
            **ONE_THREAD,
            **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in extra if entry),
            "IPYTHONDIR": str(self.folder),
            "MPLCONFIGDIR": str(fonts),
            "LANG": "C.UTF-8",
            "PYTHONHASHSEED": "0",
            "KMP_AFFINITY": "disabled",
            "PIP_NO_INDEX": "1",
            "JOBLIB_MULTIPROCESSING": "0",
            "NBGRADER_EXECUTION": "autograde",
        }

    def spawn(self, heavy: bool) -> Launched:
        """A `heavy` child has the slow libraries loaded too."""
        channel, theirs = socket.socketpair()
        with theirs:
            if not self._parent:
                return _start_afresh(channel, theirs)
            return self._fork(self._heavy if heavy else self._light, channel, theirs)

    def _fork(
        self, control: socket.socket, channel: socket.socket, theirs: socket.socket
    ) -> Launched:
        leash, held = socket.socketpair()
        try:
            with held:
                socket.send_fds(control, [b"."], [theirs.fileno(), held.fileno()])
            pid = int(leash.recv(32))
        except (OSError, ValueError) as error:
            raise StaffroomError(
                "The process that runs students' code has stopped. Nothing is lost: "
                "run the command again."
            ) from error

        def end() -> None:
            with leash, suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
                leash.shutdown(socket.SHUT_WR)
                leash.recv(1)

        return Launched(pid, channel, end)

    def close(self) -> None:
        if self._parent:
            for control in (self._light, self._heavy):
                with control, suppress(OSError):
                    control.shutdown(socket.SHUT_RDWR)
            try:
                self._parent.wait(timeout=0.5)
            except subprocess.TimeoutExpired:  # still warming up
                os.killpg(self._parent.pid, signal.SIGKILL)
                self._parent.wait()
        shutil.rmtree(self.folder, ignore_errors=True)


def _run_alone(channel: socket.socket) -> None:
    os.environ.update(ONE_THREAD, NBGRADER_EXECUTION="autograde")  # before the libraries load
    from staffroom.sandbox.parent import run_alone

    run_alone(channel)


def _start_afresh(channel: socket.socket, theirs: socket.socket) -> Launched:
    process = multiprocessing.get_context("spawn").Process(target=_run_alone, args=(theirs,))
    process.start()

    def end() -> None:
        process.kill()
        process.join()

    return Launched(process.pid or 0, channel, end)
