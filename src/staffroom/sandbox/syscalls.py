"""The system calls that a confined child may make. Any other fails."""

import errno
import fcntl
import os
import socket
import termios
from contextlib import suppress

from seccompy import Action, ArgCmp, CmpOp, Filter, FilterFlag

# The supervisor decides these one by one.
STARTING = ("clone", "fork", "vfork")
ON_A_PROCESS = ("kill", "tkill", "tgkill", "sched_setaffinity")

# Calls on paths are safe here because Landlock rules on them. Those that it does not rule on,
# such as chmod, utime and setxattr, are absent. So are socket, ptrace, setsid and setpgid.
_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile copy_file_range fsync fdatasync ftruncate flock fadvise64
    open openat creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink
    unlinkat rename renameat renameat2 link linkat symlink symlinkat
    mmap munmap mremap mprotect madvise msync mincore brk mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq arch_prctl execve exit exit_group wait4 waitid
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm getitimer setitimer
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid
    getrlimit getrandom getcpu uname sysinfo sched_yield sched_getaffinity
    sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
"""
_FCNTL = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD),
    *(fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW),
)
_IOCTL = (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD)
_SOCKET_TYPE_MASK = 0xF
_GET_NOTIFICATION_SIZES = 3
_CLONE_NEW_NAMESPACES = 0x7E020000


def build_filter() -> Filter:
    rules = Filter(default=Action.ERRNO | errno.EPERM, flags=FilterFlag.NEW_LISTENER)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for name, position in (("open", 1), ("openat", 2)):
        truncating = ArgCmp(position, CmpOp.MASKED_EQ, os.O_TRUNC, mask=os.O_TRUNC | os.O_WRONLY)
        neither = ArgCmp(position, CmpOp.MASKED_EQ, 0, mask=os.O_RDWR)
        with suppress(ValueError):  # here and below: not every processor has every call
            rules.errno(name, errno.EACCES, args=[truncating, neither])
            rules.errno(name, errno.EACCES, args=[_bits(position, os.O_ACCMODE, os.O_ACCMODE)])
    for name in _ALLOWED.split():
        with suppress(ValueError):
            rules.allow(name)
    rules.notify("clone", args=[_bits(0, _CLONE_NEW_NAMESPACES, 0)])
    for name in (*STARTING[1:], *ON_A_PROCESS):
        with suppress(ValueError):
            rules.notify(name)
    for name in ("clone3", "openat2"):  # told that these are missing, libc uses the older calls
        rules.errno(name, errno.ENOSYS)
    for command in _FCNTL:
        rules.allow("fcntl", args={1: command})
    for request in _IOCTL:
        rules.allow("ioctl", args={1: request})
    rules.errno("ioctl", errno.ENOTTY)
    rules.allow("prlimit64", args={0: 0, 2: 0})
    rules.allow("seccomp", args={0: _GET_NOTIFICATION_SIZES})
    stream = _bits(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    rules.allow("socketpair", args=[ArgCmp(0, CmpOp.EQ, socket.AF_UNIX), stream])
    return rules


def _bits(position: int, mask: int, value: int) -> ArgCmp:
    return ArgCmp(position, CmpOp.MASKED_EQ, int(value), mask=mask)
