"""Keep ordinary library calls working in a child that is denied their usual means."""

import ctypes
import errno
import mmap
import multiprocessing.heap
import multiprocessing.synchronize
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from staffroom.sandbox import chmod


def without_file_modes(commands: Path) -> None:
    """Changing a file's mode or times is denied everywhere; copies and scripts should still work.

    `commands` is a new folder, which goes first on the path.
    """
    shutil.copymode = shutil.copystat = lambda *_, **__: None
    commands.mkdir()
    (commands / "chmod").write_text(f"#!/usr/bin/env python3\n{Path(chmod.__file__).read_text()}")
    for path in (commands, commands / "chmod"):
        path.chmod(0o755)
    os.environ["PATH"] = os.pathsep.join([str(commands), os.environ["PATH"]])
    os.chmod = chmod.chmod


def without_shared_folder() -> None:
    """Give pools their semaphores in memory that only forks share, as /dev/shm is everyone's."""
    synchronize: Any = multiprocessing.synchronize
    named, pages = synchronize._multiprocessing.SemLock, []

    def anonymous(kind: int, value: int, most: int, *_: Any) -> Any:
        pages.append(mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return named._rebuild(address, kind, most, None)

    synchronize._multiprocessing = SimpleNamespace(SemLock=anonymous)
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    if multiprocessing.get_all_start_methods()[0] != "fork":
        multiprocessing.set_start_method("fork")


def without_moves() -> None:
    """Landlock's first version, up to Linux 5.18, denies every move between two folders."""

    def or_copy(rename: Callable[..., None]) -> Callable[..., None]:
        def move(source: Any, target: Any, **options: Any) -> None:
            try:
                rename(source, target, **options)
            except OSError as error:
                if error.errno != errno.EXDEV or options:
                    raise
                if os.path.isdir(source):
                    shutil.copytree(source, target, symlinks=True)
                    shutil.rmtree(source)
                else:
                    shutil.copyfile(source, target, follow_symlinks=False)
                    os.unlink(source)

        return move

    os.rename, os.replace = or_copy(os.rename), or_copy(os.replace)
