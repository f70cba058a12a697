import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from staffroom.model.errors import StaffroomError
from staffroom.tables.spreadsheets import parse_number, read_sheets, sheet_bytes


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "sheet.csv"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheets(path, "student id", "mark")[0]

    return read


@pytest.mark.parametrize(
    "content",
    [
        'student id,mark\nzoë,"1,5"\n',
        "\ufeffSTUDENT_ID;Mark\r\nzoë;1,5",
        "sep=;\nMarks, week 2;\n;\nStudent ID ; mark;\n\n;;\n zoë ; 1,5 ;\n",
        '\ufeff"student id"\t"mark"\r"zoë"\t"1.5"\r'.encode("utf-16-be"),
        "mark|student id\n1.50|zoë\nmark|student id\n",
    ],
)
def test_every_way_of_saving_reads_alike(read, content):
    sheet = read(content)
    student, mark = sheet.column("student id"), sheet.column("mark")
    assert [(row[student], parse_number(row[mark])) for row in sheet.rows] == [("zoë", 1.5)]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("student id,mark\n\nada,1,5\n", "line 3: there are more cells"),
        ('student id,mark\n"ada,1\nbob,2\n', "line 2: a quotation mark"),
        ("student id,mark\nzoë,1\n".encode("cp1252"), "Save it as CSV UTF-8"),
        (b"PK\x03\x04", "workbook"),
        ("", "no row with the headings student id, mark"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, content, said):
    with pytest.raises(StaffroomError, match=said):
        read(content)


def test_numbers():
    assert [*map(parse_number, ["0,125", "1,000.50", "1.000,5", ".5"])] == [
        0.125,
        1000.5,
        1000.5,
        0.5,
    ]
    for text in ["1,000", "nan", "inf", "1_0", "", "1.2.3", "1 2"]:
        with pytest.raises(ValueError, match="`"):
            parse_number(text)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aé=+-@'\",;\n\r\t ").map(str.strip), min_size=1, max_size=5))
def test_text_stays_text_and_an_edit_changes_only_its_cell(read, texts):
    def table(mark):
        return sheet_bytes([["student id", "mark", "note"], *([t, mark, t] for t in texts)])

    sheet = read(table(-1))
    assert [row.cells for row in sheet.rows] == [[text, "-1", text] for text in texts]
    assert sheet.edited({(row.line, 1): "2.5" for row in sheet.rows}) == table(2.5)


def test_formulas_are_guarded():
    assert sheet_bytes([["=1+1", "Smith, Jr.", None, 0]], "utf-8") == b'\'=1+1,"Smith, Jr.",,0\r\n'


def test_an_edit_keeps_quotes_and_fills_a_short_row(read):
    sheet = read('student id,x,mark\n"a",,""\nb\nc,,')
    assert (
        sheet.edited({(2, 2): "1", (3, 2): "2", (4, 2): "3,5"})
        == b'student id,x,mark\n"a",,"1"\nb,,2\nc,,"3,5"'
    )
