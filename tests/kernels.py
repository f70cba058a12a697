"""Run a command as on another kernel: a seccomp filter answers some calls for this one.

python tests/kernels.py KERNEL COMMAND...
"""

import errno
import os
import subprocess
import sys

# A call, and the error number that it gives. 0 claims success and does nothing.
KERNELS = {
    "no Landlock": {"landlock_create_ruleset": errno.ENOSYS},
    "idle Landlock": {"landlock_restrict_self": 0},
    "refusing Landlock": {"landlock_restrict_self": errno.E2BIG},
    "a listener": {"acct": None},
    "idle seccomp": {},
}


def command(kernel):
    return [sys.executable, __file__, kernel]


def staffroom_on(kernel, root, *arguments, fails=False, **options):
    line = [*command(kernel), sys.executable, "-m", "staffroom", *arguments]
    done = subprocess.run(line, cwd=root, capture_output=True, text=True, **options)
    output = done.stdout + done.stderr
    assert bool(done.returncode) == fails and "Traceback" not in output, output
    return output


if __name__ == "__main__":
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for call, number in KERNELS[sys.argv[1]].items():
        rules.add_rule(seccomp.NOTIFY if number is None else seccomp.ERRNO(number), call)
    if sys.argv[1] == "idle seccomp":
        loading = seccomp.Arg(0, seccomp.EQ, 1), seccomp.Arg(2, seccomp.NE, 0)
        rules.add_rule(seccomp.ERRNO(0), "seccomp", *loading)
    rules.load()
    os._exit(subprocess.run(sys.argv[2:]).returncode)  # this process keeps any listener open
