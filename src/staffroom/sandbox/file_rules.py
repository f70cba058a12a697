"""Landlock's rules for a child, in two layers, of which both must allow an access.

The first has hundreds of rules, so it is made once. It leaves out the course's secrets. The second
has a few, and leaves out the other children's folders and processes.
"""

import ctypes
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from landlock import FSAccess, Ruleset

from staffroom.sandbox.readable import around, readable_paths

Grants = list[tuple[Path | str, FSAccess]]

_FILE = FSAccess.READ_FILE | FSAccess.EXECUTE
_PROCESS = FSAccess.READ_FILE | FSAccess.READ_DIR
_NULL = (os.devnull, FSAccess.READ_FILE | FSAccess.WRITE_FILE)


def _to_read(paths: Iterable[Path]) -> Grants:
    return [(path, _FILE | FSAccess.READ_DIR if path.is_dir() else _FILE) for path in paths]


class FileRules:
    def __init__(self, private: Sequence[str], scratches: Path, commands: Path) -> None:
        ctypes.set_errno(0)  # the bindings take any earlier call's error for their own
        self._handled = FSAccess.all()
        self._writing = self._handled & ~(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)
        readable, listable = readable_paths(private)
        listing: Grants = [(path, FSAccess.READ_DIR) for path in listable]
        own: Grants = [(scratches, self._writing), ("/proc", _PROCESS), _NULL]
        self._shared = self._ruleset([*listing, *_to_read(readable), *own])
        self.descriptor: int = self._shared._fd
        roots = [path for root in listable for path in around(root, [scratches])]
        roots += [path for path in readable if set(listable).isdisjoint(path.parents)]
        self._coarse = [*listing, *_to_read([*roots, commands]), _NULL]

    def _ruleset(self, grants: Grants) -> Ruleset:
        rules = Ruleset(self._handled)
        for path, access in grants:
            with suppress(FileNotFoundError, PermissionError):
                rules.allow(path, rules=access)
        return rules

    def apply(self, scratch: Path) -> None:
        ctypes.set_errno(0)
        own: Grants = [(scratch, self._writing), (f"/proc/{os.getpid()}", _PROCESS)]
        for rules in (self._shared, self._ruleset([*self._coarse, *own])):
            rules.apply()
            os.close(rules._fd)  # or this child could add to the rules of later ones
