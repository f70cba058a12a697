"""Read one folder of submitted/ into bytes."""

import os
import stat
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from staffroom.course.files import CLUTTER
from staffroom.model.limits import MEGABYTE, Limits
from staffroom.model.submission import Submission
from staffroom.model.timestamps import TIMESTAMP_FILE, Clock

MAX_FILES = 2000
MAX_FOLDER_DEPTH = 20
_SKIPPED = (CLUTTER - {".ipynb_checkpoints"}) | {"lowrank", "node_modules"}


def read_submission(folder: Path, limits: Limits, clock: Clock | None = None) -> Submission:
    """Notebooks first, then the smallest files, as far as the limits go. Links are not followed."""
    sizes, left_out = {}, {}
    pending = [""]
    while pending:
        prefix = pending.pop()
        try:
            entries = sorted(os.scandir(folder / prefix), key=lambda entry: entry.name)
        except OSError as error:
            left_out[prefix or "."] = f"cannot be read ({error.strerror})"
            continue
        if prefix and any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            if entry.name in _SKIPPED or entry.name.startswith("._"):
                continue
            name, facts = prefix + entry.name, entry.stat(follow_symlinks=False)
            if stat.S_ISREG(facts.st_mode):
                sizes[name] = facts.st_size
            elif not stat.S_ISDIR(facts.st_mode):
                left_out[name] = "is a link, not a file"
            elif name.count("/") < MAX_FOLDER_DEPTH:
                pending.append(name + "/")
            else:
                left_out[name] = f"is more than {MAX_FOLDER_DEPTH} folders deep"
    files: dict[str, bytes] = {}
    room = limits.files_mb * MEGABYTE
    for name in sorted(sizes, key=lambda n: (n != TIMESTAMP_FILE, ".ipynb" not in n, sizes[n])):
        if ".ipynb" in name and sizes[name] > limits.notebook_mb * MEGABYTE:
            left_out[name] = f"is over the limit of {limits.notebook_mb:g} MB (`notebook_mb`)"
        elif sizes[name] > room or len(files) == MAX_FILES:
            left_out[name] = f"is past {MAX_FILES} files or {limits.files_mb:g} MB (`files_mb`)"
        else:
            try:
                files[name] = (folder / name).read_bytes()
                room -= sizes[name]
            except OSError as error:
                left_out[name] = f"cannot be read ({error.strerror})"
    return Submission(files, left_out, clock or Clock())


def renamed_notebooks(folder: Path, names: Sequence[str]) -> dict[str, str]:
    """For work from the exchange: what the student calls each notebook that has lost its name.

    The exchange hands a student only the feedback pages that are named as their own notebooks are.
    """
    if not (folder / "submission_secret.txt").is_file():
        return {}
    present = {path.stem for path in folder.glob("*.ipynb")}
    spare, renamed = sorted(present - set(names)), {}
    for name in names:
        if name not in present and spare:
            (renamed[name],) = get_close_matches(name, spare, 1, 0)
            spare.remove(renamed[name])
    return renamed
