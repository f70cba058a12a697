"""Tell an error that the grader caused from the student's own."""

import errno
import os
import re
import socket
import sys
import tempfile
import traceback
from collections.abc import Iterator
from types import ModuleType
from urllib.error import URLError

from staffroom.sandbox.messages import Unavailable

_FILE_NAME = re.compile(r"""[^\s'"`]+\.\w{1,7}\b""")
_NOT_IN_PACKAGE = re.compile(r"cannot import name '(\w+)'")
_REFUSALS = {errno.EPERM, errno.EACCES, errno.ENOSYS, errno.EAGAIN, errno.EROFS}
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT}
_SHORT_WRITE = re.compile(r"\d+ requested and \d+ written|[Nn]ot enough free space")  # NumPy's
_WITHDRAWN = re.compile(r"removed|deprecated")
# What NumPy 1.26 had, and NumPy 2 lacks without saying that it was removed.
_GONE_FROM_NUMPY = re.compile(
    r"(module 'numpy' has no attribute|cannot import name) "
    r"'(NAN|RankWarning|cumproduct|disp|in1d|msort|product|trapz)'( from 'numpy'|$)"
    r"|'numpy.ndarray' object has no attribute '(itemset|newbyteorder|ptp|tostring)'"
)

Version = tuple[int, int]


def chain_of(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _imported(error: ModuleNotFoundError) -> str:
    """The whole of `a.b`, of which the error names only the first part that is missing."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    names = frames[-1].f_code.co_names if frames else ()
    return next((name for name in names if name.startswith(f"{error.name}.")), error.name or "")


def _is_from_a_library(error: BaseException) -> bool:
    """Whether it says that a library has no such name, or takes no such argument."""
    if isinstance(error, AttributeError):
        owner = error.obj if isinstance(error.obj, type) else type(error.obj)
        return owner is ModuleType or owner.__module__ not in ("builtins", "__main__")
    if isinstance(error, TypeError):
        return "unexpected keyword argument" in str(error)
    return isinstance(error, ImportError)


def _shows_another_version(error: BaseException, python: Version | None) -> bool:
    own = sys.version_info[:2]
    if isinstance(error, SyntaxError):
        return (python or own) > own or (own < (3, 12) and "f-string" in str(error.msg))
    if isinstance(error, AttributeError | ImportError) and (
        _WITHDRAWN.search(str(error)) or _GONE_FROM_NUMPY.match(str(error))
    ):
        return True
    return (python or own) != own and _is_from_a_library(error)


def cause_in(error: BaseException, python: Version | None) -> Unavailable | None:
    """`python` is the version that saved the notebook."""
    if isinstance(error, ModuleNotFoundError):
        return Unavailable("module", error.name or "", _imported(error).replace(".", "/") + ".py")
    if isinstance(error, ImportError) and (named := _NOT_IN_PACKAGE.match(str(error))):
        # In `from lib import helpers`, the student's `lib` may have come without `helpers.py`.
        folders = getattr(sys.modules.get(error.name or ""), "__path__", ())
        if any(os.path.abspath(folder).startswith(tempfile.gettempdir()) for folder in folders):
            module = f"{error.name}.{named[1]}"
            return Unavailable("module", module, module.replace(".", "/") + ".py")
    if not isinstance(error, OSError):
        return Unavailable("version") if _shows_another_version(error, python) else None
    if error.errno in _NO_ROOM or _SHORT_WRITE.search(str(error)):
        return Unavailable("disk")
    stack = traceback.walk_tb(error.__traceback__)
    if isinstance(error, URLError | socket.gaierror | ConnectionError) or any(
        frame.f_globals is vars(socket) for frame, _ in stack
    ):
        return Unavailable("network")
    path = os.fsdecode(error.filename) if isinstance(error.filename, str | os.PathLike) else ""
    path = path.removeprefix(os.getcwd() + os.sep)
    if error.errno in _REFUSALS:
        return Unavailable("permission", path)
    # NumPy and `%run` give no number and no file name, only a sentence.
    if error.errno is None and (named := _FILE_NAME.search(str(error))):
        path = "" if os.path.exists(named[0]) else named[0]
        return Unavailable("file", path, path) if path else None
    return Unavailable("file", path, path) if isinstance(error, FileNotFoundError) else None
