"""Shut a freshly forked child in, before it runs anything of a student's."""

import ctypes
import errno
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal

import psutil

from staffroom.model.limits import MEGABYTE, Limits
from staffroom.sandbox import proof

# sandbox: Landlock and seccomp. user: a user id of its own for each child, with seccomp where the
# kernel has it, for a throwaway container run as root.
Isolation = Literal["sandbox", "user", "none"]

_FIRST_USER, _USERS = 20_000, 40_000  # within the 65,536 ids that a rootless container has
_PR_SET_PDEATHSIG = 1


def _landlock_version() -> int:
    import landlock

    ctypes.set_errno(0)  # the bindings take any earlier call's error for their own
    try:
        return int(landlock.landlock_abi_version())
    except (OSError, ValueError):
        return 0


def _missing_seccomp() -> str:
    try:
        import pyseccomp
    except RuntimeError:
        return "libseccomp is not installed (the package libseccomp2 or libseccomp)"
    return "" if pyseccomp.get_api() >= 5 else "this kernel or container offers no seccomp filters"


def missing_support() -> str:
    """Why this machine can have no sandbox, or "" if it can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if not _landlock_version():
        return "this kernel has no Landlock (it needs Linux 5.13 or newer, with Landlock enabled)"
    return _missing_seccomp()


def best_in_a_container() -> Isolation:
    return "user" if missing_support() and os.geteuid() == 0 else "sandbox"


class Confinement:
    """Prepared once in the warm parent, whose working folder holds the scratch folders."""

    def __init__(self, isolation: Isolation, private: Sequence[str]) -> None:
        self.isolation, self.children = isolation, 0
        self.inherited: list[int] = []  # descriptors that a child keeps until `apply`
        self._filtered = isolation != "none" and not _missing_seccomp()
        if isolation == "none":
            return
        self._witnesses = proof.witnesses(private, Path.cwd())
        commands = Path.cwd() / "commands"
        if isolation == "user":
            Path.cwd().chmod(0o711)
        if self._filtered:
            from staffroom.sandbox import seccomp_listener, stand_ins, syscalls

            self._load = seccomp_listener.load
            self._supervised = syscalls.compile_filter(supervised=True)
            self._unsupervised = syscalls.compile_filter(supervised=False)
            stand_ins.without_file_modes(commands)
            stand_ins.without_shared_folder()
            if _landlock_version() == 1:
                stand_ins.without_moves()
        if isolation == "sandbox":
            from staffroom.sandbox.file_rules import FileRules

            self._files = FileRules(private, Path.cwd(), commands)
            self.inherited.append(self._files.descriptor)

    def apply(self, scratch: Path, limits: Limits) -> BinaryIO | None:
        """Returns the listener on which the supervisor must answer system calls, if any."""
        if sys.platform == "win32":
            return None
        _limit_resources(limits)
        with suppress(OSError):  # if the machine runs out of memory, this is the process to go
            Path("/proc/self/oom_score_adj").write_text("1000")
        try:
            if self.isolation == "user":
                _become(_FIRST_USER + self.children % _USERS, scratch, limits)
            if sys.platform == "linux":
                ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
            if self.isolation == "sandbox":
                self._files.apply(scratch)
            listener = self._restrict_calls() if self._filtered else None
        except OSError as error:
            raise proof.NotConfined(f"the system would not confine a process ({error})") from error
        if self.isolation != "none":
            proof.prove(self._witnesses, scratch.parent, sockets_denied=self._filtered)
        return listener

    def _restrict_calls(self) -> BinaryIO | None:
        try:
            return self._load(self._supervised, listening=True)
        except OSError as error:
            if error.errno != errno.EBUSY:
                raise
        # A process can have only one listener, and WSL 2's mirrored networking takes it.
        return self._load(self._unsupervised, listening=False)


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


def _become(user: int, scratch: Path, limits: Limits) -> None:
    import resource

    for path in (scratch, *scratch.rglob("*")):
        os.chown(path, user, user)
    resource.setrlimit(resource.RLIMIT_NPROC, (int(limits.processes),) * 2)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    for library in (os.__file__, psutil.__file__):
        Path(library).stat()  # libraries that this user cannot import would cost students points
