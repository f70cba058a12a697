"""A simulated week that is due at noon on 5 November 2020, at 20% a day."""

import csv
import io
from datetime import datetime

from lms.simulated import ADA, FORMULA, JUNIOR, LI, OTHER_LI, ZOE, ZONE, cli, grade_file
from support import RIGHT, work

SETTINGS = f'{ZONE}[due]\nmini = "2020-11-05 12:00"\n[late]\npercent_per_day = 20\n'
OUR_PENALTY = 'applied_by = "staffroom"\n'
EARLY, LATE, LATER = (datetime(2020, 11, day, 9, 26) for day in (4, 6, 7))
PUPILS = [ADA, ZOE, JUNIOR, LI]
CLASS = grade_file("Canvas", PUPILS)
TIMES = {ADA: LATE, ZOE: EARLY, JUNIOR: EARLY}  # of `moodle_week`
EVERYONE = [ADA, ZOE, JUNIOR, FORMULA, LI, OTHER_LI]  # of `mixed_week`
GRADES = {ADA: "9.5", ZOE: "7.2", FORMULA: "0"}


def settings(course, more="", side=OUR_PENALTY):
    (course / "course.toml").write_text(SETTINGS + side + more)


def eight_points(course, **changes):
    return {"mini.ipynb": work(course, RIGHT | {"why": ""} | changes)}


def worksheet(times, statuses=None, groups=None):
    """Moodle's, with each pupil's time, status and group."""
    stream = io.StringIO()
    rows = csv.writer(stream)
    group = ["Group"] * bool(groups)
    rows.writerow(
        ["Identifier", "Full name", "Email address", "Status", *group, "Grade", "Maximum Grade"]
        + ["Last modified (submission)"]
    )
    for p in PUPILS:
        status = "Submitted for grading" if p in times else "No submission"
        rows.writerow(
            [f"Participant 1{p.number}", f"{p.first} {p.last}", f"{p.login}@example.edu"]
            + [(statuses or {}).get(p, status), *(groups.get(p, "Default group") for _ in group)]
            + ["", "10.00", f"{times[p]:%A, %d %B %Y, %I:%M %p}" if p in times else "-"]
        )
    return stream.getvalue().encode()


def grade(course):
    return cli(course, "autograde", "--jobs=1")


def exported(course, *options, column="score"):
    cli(course, "export", *options, "-o", "out.csv")
    rows = csv.DictReader(io.StringIO((course / "out.csv").read_text(encoding="utf-8-sig")))
    return {row["student_id"]: row[column] for row in rows}


def filled(course, content, *options, fails=False):
    """The filled file, and what was said."""
    (course / "lms.csv").write_bytes(content)
    said = cli(course, "export", "mini", "--into", "lms.csv", *options, fails=fails)
    return said if fails else ((course / "lms-filled.csv").read_bytes(), said)


def moodle_grades(course, content, *options):
    content, said = filled(course, content, *options)
    return [row["Grade"] for row in csv.DictReader(io.StringIO(content.decode()))], said
