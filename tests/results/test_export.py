"""The plain table of grades."""

import csv
import io

from lms.simulated import ZOE, cli
from support import run


def table(path, *columns):
    rows = csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig")))
    return {row["student_id"]: [row[column] for column in columns] for row in rows}


def test_the_plain_table_and_nbgraders_agree(mixed_week):
    cli(mixed_week, "export", "-o", "ours.csv")
    assert table(
        mixed_week / "ours.csv", "state", "score", "late_penalty", "centre", "pick", "why"
    ) == {
        "ada": ["graded", "9.5", "0", "3", "2", "1.5"],
        ZOE.login: ["graded", "7.2", "0.8", "3", "2", "0"],
        "sam": ["waiting", "", "", "3", "0", ""],
        "eve": ["graded", "0", "0", "0", "0", "0"],
        "wli1": ["held", "", "", "", "", ""],
        "wli2": ["missing", "", "", "", "", ""],
    }
    run(mixed_week, "nbgrader", "export")
    shared = ["last_name", "raw_score", "score", "max_score"]
    theirs = table(mixed_week / "grades.csv", *shared, "late_submission_penalty")
    assert theirs == table(mixed_week / "ours.csv", *shared, "late_penalty")
    assert (theirs["sam"][0], theirs["eve"][0]) == ("Smith, Jr.", "'=1+1")
