"""Tell a quiz from other assignments."""

from staffroom.analysis import pycode
from staffroom.model.master import Master


def is_quiz(master: Master) -> bool:
    """By its code, so that it stays one however it is edited or renamed."""
    provided = (cell for notebook in master.notebooks for cell in notebook.with_role("provided"))
    return any(
        "lowrank.checks.quiz" in pycode.imported_modules(cell.source)
        for cell in provided
        if "quiz" in cell.source
    )
