import io
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import find_sheet, read_sheets, table_bytes


def saved(path, formats=(), **tabs):
    book = Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        for place, number_format in dict(formats).items():
            tab[place].number_format = number_format
    book.save(path)
    return path


def test_cells_read_as_excel_shows_them(tmp_path):
    values = ["00123", 123, 20271234567, 0.1 + 0.2, 0.5, datetime(2027, 3, 4), "=1+1"]
    rows = [["Marks"], [], ["id", "mark"], *(["x", value] for value in values)]
    path = saved(tmp_path / "s.xlsx", {"B5": "00000", "B8": "0%"}, marks=rows)
    (sheet,) = read_sheets(path, "id", "mark")
    shown = ["00123", "00123", "20271234567", "0.3", "50%", "2027-03-04 00:00:00", "=1+1"]
    assert [(row.line, row[1]) for row in sheet.rows] == list(enumerate(shown, 4))


def test_two_tabs_are_never_guessed_between(tmp_path):
    path = saved(tmp_path / "s.xlsx", old=[["id"], ["a"]], new=[["id"], ["b"]])
    assert [sheet.rows[0][0] for sheet in read_sheets(path, "id")] == ["a", "b"]
    with pytest.raises(StaffroomError, match="`old`, `new`"):
        find_sheet(path, lambda cells: "id" in cells)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.text("0é=+-@#A(\n").map(str.strip).filter(bool), min_size=1, max_size=4))
def test_text_stays_text_through_an_edit(tmp_path_factory, texts):
    path, texts = tmp_path_factory.mktemp("book") / "s.xlsx", [*texts, "=A1", "00123", "#N/A"]
    path.write_bytes(table_bytes([["id", "mark"], *([text, None] for text in texts)], ".xlsx"))
    (sheet,) = read_sheets(path, "id")
    tab = load_workbook(io.BytesIO(sheet.edited({(row.line, 1): "2,5" for row in sheet.rows})))
    cells = [(a.value, a.data_type, b.value) for a, b in list(tab.active.rows)[1:]]
    assert cells == [(text, "s", 2.5) for text in texts]


def test_a_marked_workbook_in_a_folder_is_imported_and_other_files_are_named(graded, command):
    command("sheets", "mini", "--xlsx")
    book = load_workbook(graded / "sheets/mini/why.xlsx")
    (row,) = (row for row in book.active.rows if row[0].value.endswith("00123"))
    row[2].value = 1.5
    (graded / "sheets/mini/grace").mkdir()
    book.save(graded / "sheets/mini/grace/WHY.XLSX")
    (graded / "sheets/mini/notes.pdf").touch()
    said = command("marks", "mini", "sheets/mini")
    assert "marks entered: 1," in said
    assert "notes.pdf is not read" in said
    assert "graded,1.5,10" in command("export")
