"""One line that says what to do, in place of a traceback that a student could not act on."""

import ast
import re
import traceback
from collections.abc import Sequence
from inspect import CO_OPTIMIZED
from pathlib import Path
from textwrap import shorten

from lowrank.checks import history
from lowrank.checks.cell_text import CellText
from lowrank.checks.forms import NO_COMMA
from lowrank.checks.outcome import CheckFailed, NotAttempted, Unfinished
from lowrank.student_ids import STUDENT_ID

_PACKAGE = str(Path(__file__).parents[1])
_COMMA_IN_A_NUMBER = re.compile(r"^\w+ *= *-?\d+,\d+ *(#.*)?$", re.MULTILINE)
_LONGEST_ERROR = 200
_STILL_A_STUB = "still has `raise NotImplementedError()`. Put your code in its place."


def describe(error: BaseException) -> str:
    """An error's kind and message, on one line."""
    message = str(error)
    if isinstance(error, SyntaxError) and error.lineno:
        message = f"{error.msg}, in line {error.lineno}"
    return shorten(f"{type(error).__name__}: {message}", _LONGEST_ERROR).rstrip(":")


def _speaks_for_itself(error: BaseException) -> bool:
    """Whether Jupyter shows its message alone, as for a failed check."""
    return hasattr(error, "_render_traceback_")


def _is_the_cells_stub(error: BaseException | None) -> bool:
    """Whether it is the placeholder, met outside any function: in a class's body, say."""
    if not isinstance(error, NotImplementedError) or error.args:
        return False
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return not frame.f_code.co_flags & CO_OPTIMIZED


def _typing_slip(cell: CellText, error: BaseException) -> str:
    """What is wrong with a value that was typed as one would write it on paper, or ""."""
    if isinstance(error, SyntaxError) and _COMMA_IN_A_NUMBER.search(cell.text):
        return NO_COMMA
    for statement in cell if isinstance(error, NameError) else ():
        match statement.node:
            case ast.Assign([ast.Name(name)], ast.Name(word)) if word == getattr(error, "name", ""):
                if len(word) == 1 or name == STUDENT_ID:
                    return f'Text goes between quotes: {name} = "{word}".'
    return ""


def on_stopped_cell(names: Sequence[str]) -> Unfinished | None:
    """Why the kernel does not hold these answers as they were last typed, if it does not."""
    for name, run in history.behind(names).items():
        if not run.done and _is_the_cells_stub(run.error):
            return NotAttempted(f"The cell of `{name}` {_STILL_A_STUB}")
        if run.done or isinstance(run.error, NotImplementedError):
            continue
        if run.error is None:
            return CheckFailed(f"The cell that defined `{name}` no longer does", "Keep that name.")
        if missing := _missing_from_the_lesson(run.cell, run.error):
            return NotAttempted(f"The cell of `{name}` did not run. {missing}")
        return CheckFailed(
            f"The cell of `{name}` did not run: it stopped with {describe(run.error)}",
            _typing_slip(run.cell, run.error) or "Mend it, and run it again.",
        )
    return None


def _missing_from_the_lesson(cell: CellText, error: BaseException) -> str:
    """Which cell to run, if the error is that one of the lesson's names does not exist yet."""
    name = (error.name or "") if isinstance(error, NameError) else ""
    maker = history.lesson().maker(name, cell)
    if maker is None or maker.cell.text == cell.text or _typing_slip(cell, error):
        return ""
    where = f'under "{maker.heading}"' if maker.heading else "above"
    return f"It needs `{name}`. First run the cell {where} that has `{maker.cell.shows(name)}`."


def on_lessons_error(cell: CellText, error: Exception) -> Unfinished | None:
    """For an error in a check's or a figure's cell. None leaves a master's author the traceback."""
    if _speaks_for_itself(error):
        return None
    if missing := _missing_from_the_lesson(cell, error):
        return NotAttempted(f"This cell cannot run yet. {missing}")
    if isinstance(error, NameError):
        return NotAttempted(f"This cell needs `{error.name}`. Run the cells above it first.")
    if isinstance(error, NotImplementedError):
        return NotAttempted("This cell waits on an exercise above it.")
    if not cell.guarded:
        return None
    as_released = any(part.text == cell.text for part in history.lesson().parts)
    return CheckFailed(
        f"This cell stopped with {describe(error)}",
        "Run the cells above it again. If that does not help, try your functions on its data."
        if as_released
        else "If you changed it, look there. Otherwise run the cells above it again.",
    )


def on_error(cell: CellText, error: BaseException) -> Unfinished | None:
    """For an error in any cell. None leaves Python's traceback, through the student's own code."""
    if _speaks_for_itself(error):
        return None
    if _is_the_cells_stub(error):
        return NotAttempted(f"This cell {_STILL_A_STUB}")
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    ours = [frame for frame in frames if frame.f_code.co_filename.startswith(_PACKAGE)]
    if ours and isinstance(error, KeyboardInterrupt):
        return NotAttempted("Interrupted. Run the cell again when you are ready.")
    if ours:
        return CheckFailed(
            f"`{ours[0].f_code.co_name}` stopped with {describe(error)}",
            "Compare what you gave it with what the lesson gives it.",
        )
    if isinstance(error, NameError) and frames[-1].f_code.co_name == "<module>":
        sets_an_answer = not cell.sets.isdisjoint(history.lesson().tested)
        if sets_an_answer and (slip := _typing_slip(cell, error)):
            return CheckFailed(f"There is no variable `{error.name}`", slip)
        if missing := _missing_from_the_lesson(cell, error):
            return NotAttempted(f"This cell cannot run yet. {missing}")
    return None
