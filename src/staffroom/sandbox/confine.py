"""Shut a freshly forked child in, before it runs anything of a student's."""

import ctypes
import os
import shutil
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import psutil

from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox.readable import readable_paths

if TYPE_CHECKING:
    from seccompy.notify import Listener

# sandbox: Landlock and seccomp. nobody: only another user, for a throwaway container run as root.
Isolation = Literal["sandbox", "nobody", "none"]

NOBODY = 65534
_PR_SET_PDEATHSIG = 1


def missing_support() -> str:
    """Why this machine can have no sandbox, or "" if it can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    import landlockpy
    import seccompy

    if not landlockpy.supported():
        return "this kernel has no Landlock (it needs Linux 5.13 or newer, with Landlock enabled)"
    if not (seccompy.supported() and seccompy.flag_supported(seccompy.FilterFlag.NEW_LISTENER)):
        return "this kernel or container offers no seccomp filters"
    return ""


class Confinement:
    """Prepared once in the warm parent, applied once in each child."""

    def __init__(self, isolation: Isolation, private: Sequence[str]) -> None:
        self.isolation = isolation
        if isolation == "sandbox":
            from landlockpy import AccessFS

            from staffroom.sandbox.syscalls import build_filter

            missing_support()  # has the bindings find libc now: too slow for each child
            readable, listable = readable_paths(private)
            file = AccessFS.READ_FILE | AccessFS.EXECUTE
            self._grants = [(path, AccessFS.READ_DIR) for path in listable] + [
                (path, file | AccessFS.READ_DIR if path.is_dir() else file) for path in readable
            ]
            self._filter = build_filter()
            self._filter.program  # noqa: B018 - compiles it, once for all children

    def apply(self, scratch: Path, limits: Limits) -> "Listener | None":
        """Returns the listener on which the supervisor must answer system calls, if any."""
        if sys.platform == "win32":
            return None
        _limit_resources(limits)
        with suppress(OSError):  # if the machine runs out of memory, this is the process to go
            Path("/proc/self/oom_score_adj").write_text("1000")
        if self.isolation == "nobody":
            _become_nobody(scratch, limits)
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if self.isolation != "sandbox":
            return None
        self._restrict_files(scratch)
        return self._filter.load()

    def _restrict_files(self, scratch: Path) -> None:
        from landlockpy import AccessFS, Ruleset, Scope

        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path, access in self._grants:
                with suppress(FileNotFoundError, PermissionError):
                    rules.allow_path(path, access)
            rules.allow_path(f"/proc/{os.getpid()}", AccessFS.READ_FILE | AccessFS.READ_DIR)
            rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
            devices = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK
            rules.allow_path(scratch, rules.handled_fs & ~devices)
            rules.restrict()
        # Changing a file's mode or times is denied everywhere; copying a file should still work.
        shutil.copymode = shutil.copystat = lambda *_, **__: None


def _limit_resources(limits: Limits) -> None:
    import resource

    allowed = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_CPU: limits.submission_seconds + 1,
        resource.RLIMIT_FSIZE: limits.files_mb * MEGABYTE,
    }
    if sys.platform == "linux":
        loaded = psutil.Process().memory_info().vms
        allowed[resource.RLIMIT_AS] = loaded + limits.memory_mb * MEGABYTE
    for kind, amount in allowed.items():
        ceiling = resource.getrlimit(kind)[1]
        amount = int(amount if ceiling == resource.RLIM_INFINITY else min(amount, ceiling))
        resource.setrlimit(kind, (amount, amount))


def _become_nobody(scratch: Path, limits: Limits) -> None:
    import resource

    scratch.parent.chmod(0o711)
    for path in (scratch, *scratch.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    resource.setrlimit(resource.RLIMIT_NPROC, (int(limits.processes),) * 2)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    for library in (os.__file__, psutil.__file__):
        Path(library).stat()  # libraries that `nobody` cannot import would cost students points
