"""Inside the gate's kernel: attach to each cell that fails what its author needs to know.

Students see one line of a failed check, and nothing of a hidden test. An author sees it all.
"""

import linecache
import traceback
from itertools import count
from typing import Any

from lowrank.checks.outcome import Unfinished

MIME_TYPE = "application/vnd.staffroom.traceback+json"
_MOST_LINES = 12  # of an error's message


def record(shell: Any) -> None:
    """From now on, and counting this cell as number 0."""
    cells: dict[str, int] = {}  # by file name
    numbers = count()

    def after_cell(result: Any) -> None:
        number = next(numbers)
        for name, entry in list(linecache.cache.items()):
            if len(entry) == 4 and entry[1] is None:  # source that no file holds
                cells.setdefault(name, number)
        if error := result.error_before_exec or result.error_in_exec:
            shell.display_pub.publish({MIME_TYPE: _described(error, cells, number)})

    shell.events.register("post_run_cell", after_cell)


def _described(error: BaseException, cells: dict[str, int], number: int) -> dict[str, Any]:
    chain = [error]
    while isinstance(chain[-1], Unfinished) and chain[-1].__cause__:
        chain.append(chain[-1].__cause__)
    cause = chain[-1]
    stack = [frame for each in chain for frame in traceback.extract_tb(each.__traceback__)]
    own = [frame for frame in stack if cells.get(frame.filename)]
    # A check starts from its cell's top level, which says nothing once the check has a line.
    if isinstance(error, Unfinished):
        own = [frame for frame in own if frame.name != "<module>"]
    else:  # a cell with checks has two frames for its top level
        own = own[max(0, sum(frame.name == "<module>" for frame in own[:2]) - 1) :]
    frames = [[cells[frame.filename], frame.lineno, frame.line] for frame in own]
    if isinstance(cause, SyntaxError) and not frames:
        frames = [[number, cause.lineno, (cause.text or "").strip()]]
    said = str(cause) if isinstance(cause, Unfinished) else f"{type(cause).__name__}: {cause}"
    if isinstance(cause, KeyboardInterrupt):
        said = "It did not end in time, and was interrupted there."
    lines = [line[:200] for line in said.rstrip(": ").splitlines() if line.strip()]
    advice = [getattr(each, "for_author", "") for each in chain]
    return {
        "frames": frames,
        "message": [*lines[:_MOST_LINES], *filter(None, dict.fromkeys(advice))],
        "missing": getattr(cause, "name", None) if isinstance(cause, NameError) else None,
    }
