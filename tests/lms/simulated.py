"""A simulated class, and its downloads and grade files in each system's format."""

import contextlib
import io
import json
import zipfile
from datetime import datetime
from typing import NamedTuple

from click.testing import CliRunner

from staffroom.cli import main
from staffroom.course.files import read_tree

SYSTEMS = ["Canvas", "Moodle", "Brightspace", "Blackboard"]
MONDAY, TUESDAY = datetime(2021, 2, 1, 9, 26), datetime(2021, 2, 2, 21, 5)
ZONE = 'timezone = "America/New_York"\n'


class Pupil(NamedTuple):
    login: str
    first: str
    last: str
    number: int


ADA = Pupil("ada", "Ada", "Lovelace", 101)
ZOE = Pupil("z_nunez.2", "Zoë", "Núñez-Ortiz", 102)
JUNIOR = Pupil("sam", "Sam", "Smith, Jr.", 103)
FORMULA = Pupil("eve", "Eve", "=1+1", 104)
LI, OTHER_LI = Pupil("wli1", "Wei", "Li", 105), Pupil("wli2", "Wei", "Li", 106)

_OTHER_GRADES = {
    "Canvas": {",,Manual Posting,": ",Manual Posting"}
    | dict.fromkeys(["Quiz (7),", ",Final Score", "5.00,", ",(read only)", "4.50,", ",90.00"], ""),
    "Blackboard": dict.fromkeys(['"Total [Total Pts: up to 15 Score] |1"\t', '"4.50"\t'], ""),
}


def upload(system, pupil, files, time=MONDAY, *, late=False, week=1):
    """One attempt's entries. Moodle numbers its participants anew each week."""
    name, entries = f"{pupil.first} {pupil.last}", {}
    if system == "Canvas":
        short = "".join(filter(str.isalnum, f"{pupil.last}{pupil.first}".lower()))
        start = f"{short}_{'LATE_' * late}{pupil.number}_{time:%m%d%H%M}_"
    elif system == "Moodle":
        start = f"{name}_{week}{pupil.number}_assignsubmission_file/"
    elif system == "Brightspace":
        clock = f"{time.hour % 12 or 12}{time:%M %p}"
        start = f"{pupil.number}-77{week} - {name} - {time:%b} {time.day}, {time.year} {clock}/"
    else:
        start = f"Lab_{week}_{pupil.login}_attempt_{time:%Y-%m-%d-%H-%M-%S}_"
        entries[f"{start[:-1]}.txt"] = f"Name: {name} ({pupil.login})\nAssignment: Lab_{week}\n"
    return entries | {start + file: content for file, content in files.items()}


def zipped(*uploads):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for entries in uploads:
            for name, content in entries.items():
                entry = zipfile.ZipInfo(name) if isinstance(name, str) else name
                content = json.dumps(content) if isinstance(content, dict) else content
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def grade_file(system, pupils, grades=None, times=None, *, most=10, title="Mini", week=1):
    """The bytes that the system exports, with these cells in the assignment's column."""
    header, row, end, encoding = {
        "Canvas": (
            f"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),{title} (8),Final Score\n"
            f",,,,,,Manual Posting,\n    Points Possible,,,,,5.00,{most}.00,(read only)",
            '"{p.last}, {p.first}",{p.number},00{p.number}9,{p.login},A,4.50,{grade},90.00',
            "\n",
            "utf-8",
        ),
        "Moodle": (
            'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
            '"Last modified (submission)","Last modified (grade)","Feedback comments"',
            '"Participant {week}{p.number}","{p.first} {p.last}",{p.login}@example.edu,Submitted,'
            '{grade},{most}.00,{time},-,"Two\nlines, ""quoted"""',
            "\n",
            "utf-8-sig",
        ),
        "Brightspace": (
            f"OrgDefinedId,Username,Last Name,First Name,{title} Points Grade "
            f"<Numeric MaxPoints:{most} Weight:5>,End-of-Line Indicator",
            '#00{p.number}9,#{p.login},"{p.last}",{p.first},{grade},#',
            "\r\n",
            "utf-8-sig",
        ),
        "Blackboard": (
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t'
            f'"Total [Total Pts: up to 15 Score] |1"\t"{title} [Total Pts: {most} Score] |8"',
            '"{p.last}"\t"{p.first}"\t"{p.login}"\t""\t"4.50"\t"{grade}"',
            "\r\n",
            "utf-16",
        ),
    }[system]
    lines = [header]
    for p in pupils:
        time = f'"{times[p]:%A, %B %d, %Y, %I:%M %p}"' if p in (times or {}) else "-"
        grade = (grades or {}).get(p, "")
        lines.append(row.format(p=p, grade=grade, time=time, most=most, week=week))
    return (end.join(lines) + end).encode(encoding)


def for_upload(system, *arguments, **options):
    """`grade_file` without the columns of other grades."""
    encoding = "utf-16" if system == "Blackboard" else "utf-8"
    text = grade_file(system, *arguments, **options).decode(encoding)
    for old, new in _OTHER_GRADES.get(system, {}).items():
        text = text.replace(old, new)
    return text.encode(encoding)


def cli(root, *arguments, fails=False):
    """Run staffroom in this process, which is quicker, and return what it printed."""
    with contextlib.chdir(root):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.output


def collect(root, *uploads, roster=None, groups=None, match=(), assignment="mini", fails=False):
    (root / "download.zip").write_bytes(zipped(*uploads))
    options = [f"--match={pair}" for pair in match]
    if roster:
        (root / "roster.csv").write_bytes(roster)
        options += ["--roster", "roster.csv"]
    if groups:
        (root / "groups.csv").write_text(groups)
        options += ["--groups", "groups.csv"]
    return cli(root, "collect", assignment, "download.zip", *options, fails=fails)


def works(system, pupils, week=1):
    return [upload(system, p, {"mini.ipynb": p.login}, week=week) for p in pupils]


def handed_in(course, student="ada"):
    return read_tree(course / "submitted" / student / "mini")


def notebooks(root, assignment="mini"):
    """{student: the text of their mini.ipynb}"""
    found = root.glob(f"submitted/*/{assignment}/mini.ipynb")
    return {path.parts[-3]: path.read_text() for path in found}


def contents(folder):
    """The text of every notebook below a folder."""
    return sorted(text.decode() for name, text in read_tree(folder).items() if ".ipynb" in name)
