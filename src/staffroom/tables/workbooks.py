"""Excel workbooks, as the text that their cells show."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

MAX_CELLS = 20_000_000
_MAX_WIDTH = 80  # characters

Lines = list[tuple[int, list[str]]]  # each row's number, from 1, and its cells


@contextmanager
def _opened(content: bytes, **options: bool) -> Iterator[Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that openpyxl lacks
        yield load_workbook(io.BytesIO(content), **options)


def read_tabs(content: bytes, most_bytes: int) -> dict[str, Lines]:
    """The rows that are not empty, by tab. The ValueError says what is wrong with the file."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > most_bytes:
                raise OverflowError
        with (
            _opened(content, read_only=True, data_only=True) as values,
            _opened(content, read_only=True) as formulas,
        ):
            return {tab.title: _lines(tab, formulas[tab.title]) for tab in values.worksheets}
    except OverflowError:
        raise ValueError("is too large once unpacked. Check that it is the right file") from None
    except Exception as error:  # openpyxl passes on whatever its parts raise
        raise ValueError("is not a readable workbook. Save it as .xlsx or CSV UTF-8") from error


def _lines(values: Any, formulas: Any) -> Lines:
    lines, seen = [], 0
    for tab in (values, formulas):
        tab.reset_dimensions()  # some programs store wrong ones
    for line, (row, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if (seen := seen + len(row)) > MAX_CELLS:
            raise OverflowError
        if any(cells := list(map(_shown, row, written))):
            lines.append((line, cells))
    return lines


def _shown(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that no spreadsheet has worked out must not pass for an empty cell.
        return str(written.value) if written.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if cell.data_type != "n":
        return str(value).strip()
    if "%" in cell.number_format:
        return f"{100 * value:.15g}%"
    digits = f"{value:.15g}"  # all that Excel keeps
    return digits.zfill(len(cell.number_format) * bool(re.fullmatch("0+", cell.number_format)))


def edited(content: bytes, tab: str, values: Mapping[tuple[int, int], float | str]) -> bytes:
    """With a new number or word at each line, from 1, and column, from 0."""
    with _opened(content, rich_text=True) as book:
        for (line, column), value in values.items():
            book[tab].cell(line, column + 1).value = value
        return _saved(book)


def workbook_bytes(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """A header and its rows. Text is stored as text, whatever it looks like."""
    book, widths, wrapped = Workbook(), dict[int, int](), Alignment(wrap_text=True, vertical="top")
    tab = book.worksheets[0]
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = tab.cell(line, column)
            cell.alignment = wrapped
            if isinstance(value, str):
                if value:
                    cell.value = ILLEGAL_CHARACTERS_RE.sub("", value).encode(errors="replace")
                    cell.data_type = "s"
                cell.number_format = "@"  # so that 00123 or 3/4 stays as it is typed
                widths[column] = max(widths.get(column, 8), len(value))
            elif value is not None:
                cell.value = round(value, 4)
    for cell in tab[1]:
        cell.font = Font(bold=True)
    for column, width in widths.items():
        tab.column_dimensions[get_column_letter(column)].width = min(width + 2, _MAX_WIDTH)
    tab.freeze_panes = "A2"
    return _saved(book)


def _saved(book: Any) -> bytes:
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
