"""Read CSV, TSV and Excel files as people save them, and write ones that are safe."""

import codecs
import csv
import io
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from staffroom.model.errors import StaffroomError
from staffroom.model.limits import MEGABYTE

MAX_SHEET_MB = 128
MAX_TITLE_ROWS = 50
SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")  # to read, or refuse
_SEPARATORS = ",;\t|"
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}  # Blackboard's
_WORKBOOK, _OLD_OR_LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMULA = re.compile(r"['\s]*[=+\-@]")
_ASCII = str.maketrans("−０１２３４５６７８９．，", "-0123456789.,")

Value = str | float | None
Edits = Mapping[tuple[int, int], str]  # a number or a word, by line and column


def heading_key(heading: str) -> str:
    """A heading without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


@dataclass(frozen=True)
class Row:
    line: int  # where it starts in the file, from 1
    cells: list[str]  # without surrounding space, or the apostrophe of `sheet_bytes`
    span: tuple[int, int] = (0, 0)  # in a text file

    def __getitem__(self, column: int | None) -> str:
        """The cell, or "" if there is no such column or the row stops short of it."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet(ABC):
    path: Path
    header: list[str]
    rows: list[Row]  # below the header, without empty rows and repeats of the header
    read_as: Mapping[int, str] = field(default_factory=dict, kw_only=True)  # translated headings

    @cached_property
    def _keys(self) -> list[str]:
        return [heading_key(self.read_as.get(n, heading)) for n, heading in enumerate(self.header)]

    def column(self, *headings: str) -> int | None:
        """The column of the first of these headings that is present."""
        keys = self._keys
        return next((keys.index(k) for k in map(heading_key, headings) if k in keys), None)

    @abstractmethod
    def edited(self, values: Edits, ending: str = "", without: Collection[int] = ()) -> bytes:
        """The file with these values, less the columns `without`, in the format of `ending`."""

    def _edited_rows(self, values: Edits, without: Collection[int]) -> list[Sequence[Value]]:
        columns = [column for column in range(len(self.header)) if column not in without]
        new = {place: _cell_value(text) for place, text in values.items()}
        body = [[new.get((row.line, c), row[c]) for c in columns] for row in self.rows]
        return [[self.header[column] for column in columns], *body]


@dataclass(frozen=True)
class _Tab(Sheet):
    content: bytes
    title: str

    def edited(self, values: Edits, ending: str = "", without: Collection[int] = ()) -> bytes:
        from staffroom.tables import workbooks

        if without or ending.lower() not in ("", ".xlsx"):
            return table_bytes(self._edited_rows(values, without), ending or ".xlsx")
        parsed = {place: _cell_value(text) for place, text in values.items()}
        return workbooks.edited(self.content, self.title, parsed)


@dataclass(frozen=True)
class _Text(Sheet):
    separator: str
    text: str
    encoding: str
    first_row: Row  # the header

    def edited(self, values: Edits, ending: str = "", without: Collection[int] = ()) -> bytes:
        if ending.lower() == ".xlsx":
            return table_bytes(self._edited_rows(values, without), ending)
        by_line: dict[int, dict[int, str]] = defaultdict(dict)
        for (line, column), value in values.items():
            by_line[line][column] = value
        cell = re.compile(rf'[{self.separator}]((?: *"(?:[^"]|"")*+")?[^{self.separator}]*)')
        pieces, done = [], 0
        for row in _rows(self.path, self.text, self.separator, self.first_row):
            record = self.text[slice(*row.span)].rstrip("\r\n")
            cells = cell.findall(self.separator + record)
            for column, value in by_line[row.line].items():
                cells += [""] * (column + 1 - len(cells))
                quoted = self.separator in value or cells[column].lstrip().startswith('"')
                cells[column] = f'"{value}"' if quoted else value
            kept = (text for column, text in enumerate(cells) if column not in without)
            pieces += [self.text[done : row.span[0]], self.separator.join(kept)]
            done = row.span[0] + len(record)
        return "".join([*pieces, self.text[done:]]).encode(self.encoding)


def _cell_value(text: str) -> float | str:
    return text if text.isalpha() else float(text.replace(",", "."))


def read_sheets(path: Path, *headings: str) -> list[Sheet]:
    """The table under the first row that has all these headings, on each tab that has one."""
    wanted = set(map(heading_key, headings))
    if sheets := find_sheets(path, lambda cells: wanted <= set(map(heading_key, cells))):
        return sheets
    raise StaffroomError(
        f"{path} has no row with the headings {', '.join(headings)}. "
        "Check that it is the right file, and put back any heading that was changed."
    )


def find_sheet(path: Path, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The file's only such table."""
    sheets = find_sheets(path, is_header)
    if sheets[1:]:
        titles = ", ".join(f"`{sheet.title}`" for sheet in sheets if isinstance(sheet, _Tab))
        raise StaffroomError(f"{path} has such a table on several tabs: {titles}. Keep one.")
    return sheets[0] if sheets else None


def find_sheets(path: Path, is_header: Callable[[list[str]], bool]) -> list[Sheet]:
    """The table under the first row that `is_header` accepts, on each tab."""
    if path.stat().st_size > MAX_SHEET_MB * MEGABYTE:
        raise StaffroomError(f"{path} is over {MAX_SHEET_MB} MB. Check that it is the right file.")
    content = path.read_bytes()
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise StaffroomError(f"{path} is an old or locked workbook. Save it as .xlsx, unlocked.")
    read = _in_workbook if content.startswith(_WORKBOOK) else _in_text
    return list(read(path, content, is_header))


def _in_workbook(
    path: Path, content: bytes, is_header: Callable[[list[str]], bool]
) -> Iterator[Sheet]:
    from staffroom.tables.workbooks import read_tabs

    try:
        tabs = read_tabs(content, MAX_SHEET_MB * MEGABYTE)
    except ValueError as error:
        raise StaffroomError(f"{path} {error}.") from error
    for title, lines in tabs.items():
        rows = [Row(line, [*map(_unguarded, cells)]) for line, cells in lines]
        if header := next((r for r in rows[: MAX_TITLE_ROWS + 1] if is_header(r.cells)), None):
            below = [row for row in rows if row.line > header.line and row.cells != header.cells]
            yield _Tab(path, header.cells, below, content, title)


def _in_text(path: Path, content: bytes, is_header: Callable[[list[str]], bool]) -> Iterator[Sheet]:
    """Split by the separator that gives the most headings."""
    encoding = _UTF16.get(content[:2], "utf-8")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        raise StaffroomError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
    csv.field_size_limit(MAX_SHEET_MB * MEGABYTE)
    headers = []
    for separator in _SEPARATORS:
        for row in islice(_rows(path, text, separator), MAX_TITLE_ROWS + 1):
            if is_header(row.cells):
                headers.append((separator, row))
                break
    if not headers:
        return
    separator, header = max(headers, key=lambda found: len(found[1].cells))
    rows = [row for row in _rows(path, text, separator, header) if row.cells != header.cells]
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            raise StaffroomError(
                f"{path}, line {row.line}: there are more cells than headings. Put quotes around "
                f"any value that holds {separator!r}, or give the extra column a heading."
            )
    yield _Text(path, header.cells, rows, separator, text, encoding, header)


def _rows(path: Path, text: str, separator: str, header: Row | None = None) -> Iterator[Row]:
    """The rows that are not empty. Below a header, quotes must be in order."""
    stream = io.StringIO(text, newline="")
    start = stream.seek(header.span[0] if header else int(text.startswith("\ufeff")))
    first = line = header.line if header else 1
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=bool(header))
    try:
        for cells in reader:
            cells = [_unguarded(cell.strip()) for cell in cells]
            if any(cells):
                yield Row(line, cells, (start, stream.tell()))
            start, line = stream.tell(), first + reader.line_num
    except csv.Error as error:
        raise StaffroomError(
            f"{path}, line {line}: a quotation mark is not closed where its cell ends. "
            "Mend it, or save the file again from a spreadsheet."
        ) from error


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def parse_number(text: str) -> float:
    """A number with a decimal point or comma. The ValueError says what is wrong with any other."""
    plain = re.sub(r"\s(?=\d{3}\b)", "", text.strip().translate(_ASCII))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        raise ValueError(f"the comma in `{text}` may mark decimals or thousands")
    if grouped := re.fullmatch(r"[+-]?\d{1,3}(?:([.,])\d{3})+(?!\1)[.,]\d+", plain):
        plain = plain.replace(grouped[1], "")
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?", plain):
        raise ValueError(f"`{text}` is not a number")
    return float(plain.replace(",", "."))


def format_number(number: float) -> str:
    """To at most four decimals, with no exponent and no trailing zeros."""
    return f"{number:z.4f}".rstrip("0").rstrip(".")


def sheet_bytes(rows: Iterable[Sequence[Value]], encoding: str = "utf-8-sig") -> bytes:
    """A CSV file. None is an empty cell, and an apostrophe guards text that looks like a formula.

    Excel needs the byte-order mark to read accents.
    """

    def shown(value: Value) -> str:
        if isinstance(value, str):
            return f"'{value}" if _FORMULA.match(value) else value
        return "" if value is None else format_number(value)

    stream = io.StringIO(newline="")
    csv.writer(stream).writerows(map(shown, row) for row in rows)
    return stream.getvalue().encode(encoding, errors="replace")


def table_bytes(rows: Iterable[Sequence[Value]], ending: str) -> bytes:
    """A workbook for a name that ends in .xlsx, and otherwise a CSV file."""
    if ending.lower() != ".xlsx":
        return sheet_bytes(rows)
    from staffroom.tables.workbooks import workbook_bytes

    return workbook_bytes(rows)
