"""`chmod` for a child, where the system call is denied: make the file anew with the mode asked for.

That works only where the child may write. This file is also the `chmod` command on its path.
"""

import os
import re
import shutil
import stat
import sys
from typing import Any

_WHO = {"u": 0o700, "g": 0o070, "o": 0o007, "a": 0o777}
_WHAT = {"r": 0o444, "w": 0o222, "x": 0o111}


def chmod(path: Any, mode: int, **_: Any) -> None:
    path = os.path.realpath(os.fsdecode(path))
    now = os.stat(path).st_mode
    if stat.S_IMODE(now) == mode or not stat.S_ISREG(now):
        return
    new = os.path.join(os.path.dirname(path), f".chmod-{os.getpid()}")
    with open(path, "rb") as old:
        mask = os.umask(0)
        try:
            made = os.open(new, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode & 0o777)
        finally:
            os.umask(mask)
        with open(made, "wb") as copy:
            shutil.copyfileobj(old, copy)
    os.replace(new, path)


def mode_after(change: str, mode: int) -> int:
    """`change` is as the command takes it: `755`, `+x` or `u=rw,go-r`."""
    if change.isdigit():
        return int(change, 8)
    for clause in change.split(","):
        if not (found := re.fullmatch(r"([ugoa]*)([-+=])([rwx]*)", clause)):
            raise ValueError(f"invalid mode: {change!r}")
        who = sum({_WHO[c] for c in found[1].replace("a", "ugo")}) or 0o777
        bits = sum({_WHAT[c] for c in found[3]}) & (who if found[1] else 0o755)
        mode = {"+": mode | bits, "-": mode & ~bits, "=": mode & ~who | bits}[found[2]]
    return mode


def main(change: str, *paths: str) -> None:
    for path in paths:
        chmod(path, mode_after(change, stat.S_IMODE(os.stat(path).st_mode)))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (OSError, ValueError, TypeError) as error:
        sys.exit(f"chmod: {error}")
