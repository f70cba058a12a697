"""Load a compiled filter, and answer its questions from another process.

libseccomp's bindings compile anew at each load, and answer only in the process that loaded.
"""

import ctypes
import fcntl
import os
import struct
from dataclasses import dataclass
from typing import BinaryIO

import pyseccomp as seccomp

# From linux/prctl.h and linux/seccomp.h.
_PR_SET_NO_NEW_PRIVS = 38
_SET_MODE_FILTER, _NEW_LISTENER, _CONTINUE = 1, 8, 1
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_QUESTION, _ANSWER = struct.Struct("=QIIiIQ6Q"), struct.Struct("=QqiI")

_libc = ctypes.CDLL(None, use_errno=True)
_SECCOMP = seccomp.resolve_syscall(seccomp.Arch.NATIVE, "seccomp")


class _Program(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


def load(program: bytes, *, listening: bool) -> BinaryIO | None:
    """Put this process under the filter. Returns its listener, if it is to have one."""
    _libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    numbers = map(ctypes.c_long, (_SECCOMP, _SET_MODE_FILTER, _NEW_LISTENER * listening))
    result = _libc.syscall(*numbers, ctypes.byref(_Program(len(program) // 8, program)))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return open(result, "rb", buffering=0) if listening and result else None


@dataclass(frozen=True)
class SystemCall:
    """A system call that waits for the supervisor's word."""

    id: int
    call: int
    first_argument: int


def receive(listener: BinaryIO) -> SystemCall:
    buffer = bytearray(_QUESTION.size)
    fcntl.ioctl(listener, _RECEIVE, buffer)
    identity, _pid, _flags, call, _arch, _address, first, *_ = _QUESTION.unpack(buffer)
    return SystemCall(identity, call, first)


def answer(listener: BinaryIO, question: SystemCall, refusal: int) -> None:
    """Fail the call with the error number `refusal`, or let it go on if that is 0."""
    fcntl.ioctl(
        listener, _SEND, _ANSWER.pack(question.id, 0, -refusal, 0 if refusal else _CONTINUE)
    )
