"""The system calls that a confined child may make. Any other fails."""

import errno
import fcntl
import os
import socket
import tempfile
import termios
from functools import cache

import pyseccomp as seccomp

# The supervisor decides these one by one.
_STARTING = ("clone", "fork", "vfork")
_ON_A_PROCESS = ("kill", "tkill", "tgkill", "sched_setaffinity")

# Calls on paths are safe here because Landlock rules on them. Those that it does not rule on,
# such as chmod, utime and setxattr, are absent. So are socket, ptrace, setsid and setpgid.
_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile copy_file_range fsync fdatasync ftruncate flock fadvise64
    creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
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
_IOCTL = (
    termios.FIOCLEX,
    termios.FIONCLEX,
    termios.FIONBIO,
    termios.FIONREAD,
    termios.TCGETS,
    termios.TIOCGWINSZ,
)
_SOCKET_TYPE_MASK = 0xF
_CLONE_THREAD = 0x10000
_CLONE_NEW_NAMESPACES = 0x7E020000


def compile_filter(*, supervised: bool) -> bytes:
    """The BPF program. With no supervisor to ask, a child may start threads and nothing else."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def rule(action: int, name: str, *conditions: seccomp.Arg) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # not every processor has it
            rules.add_rule(action, name, *conditions)

    for name in _ALLOWED.split():
        rule(seccomp.ALLOW, name)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        rule(seccomp.ALLOW, name, _bits(flags, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY))
        rule(seccomp.ALLOW, name, _bits(flags, os.O_ACCMODE, os.O_WRONLY))
        rule(seccomp.ALLOW, name, _bits(flags, os.O_ACCMODE, os.O_RDWR))
    if supervised:
        rule(seccomp.NOTIFY, "clone", _bits(0, _CLONE_NEW_NAMESPACES, 0))
        for name in (*_STARTING[1:], *_ON_A_PROCESS):
            rule(seccomp.NOTIFY, name)
    else:
        rule(seccomp.ALLOW, "clone", _bits(0, _CLONE_NEW_NAMESPACES | _CLONE_THREAD, _CLONE_THREAD))
        rule(seccomp.ALLOW, "sched_setaffinity", _equals(0, 0))
    for name in ("clone3", "openat2"):  # told that these are missing, libc uses the older calls
        rule(seccomp.ERRNO(errno.ENOSYS), name)
    # `touch` makes its file, then sets the time of that open file to now. It is told that it did.
    rule(seccomp.ERRNO(0), "utimensat", _equals(1, 0), _equals(2, 0))
    for command in _FCNTL:
        rule(seccomp.ALLOW, "fcntl", _equals(1, command))
    for request in _IOCTL:
        rule(seccomp.ALLOW, "ioctl", _equals(1, request))
    rule(seccomp.ALLOW, "prlimit64", _equals(0, 0), _equals(2, 0))
    stream = _bits(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    rule(seccomp.ALLOW, "socketpair", _equals(0, socket.AF_UNIX), stream)
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def _equals(position: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(position, seccomp.EQ, int(value))


def _bits(position: int, mask: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(position, seccomp.MASKED_EQ, mask, int(value))


@cache
def starting_calls() -> frozenset[int]:
    """The numbers of the calls that start a process or a thread."""
    return frozenset(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) for name in _STARTING)
