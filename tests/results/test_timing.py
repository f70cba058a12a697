"""Cutoffs, slip days, accommodations and full marks, one by one and against a syllabus."""

import math
import shutil
from datetime import datetime, timedelta

import hypothesis
import pytest
from hypothesis import strategies as st
from lms.simulated import ADA, cli, collect, upload
from lms.week import eight_points, exported, grade, worksheet
from support import REPOSITORY, RIGHT, WRONG, hand_in, mark, mini_master, query, save, staffroom

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.results.scores import scores
from staffroom.results.timetable import counted_folders
from staffroom.results.timing import Timing
from staffroom.results.totals import totals

# `b` falls due first, so that order of name will not pass for order of date.
DUE = {
    "b": datetime(2020, 2, 3, 12),
    "a": datetime(2020, 2, 10, 12),
    "c": datetime(2020, 2, 17, 12),
}
DATES = 'timezone = "UTC"\n[due]\n' + "".join(f'{n} = "{due}"\n' for n, due in DUE.items())
EIGHT, FIVE = RIGHT | {"why": ""}, RIGHT | {"why": "", "total": WRONG["total"]}


@pytest.fixture(scope="module")
def released_term(tmp_path_factory):
    root = tmp_path_factory.mktemp("term")
    for name in DUE:
        save(root / f"source/{name}/{name}.ipynb", mini_master())
    shutil.copy(REPOSITORY / "nbgrader_config.py", root)
    staffroom(root, "release")
    return root


@pytest.fixture
def term(released_term, tmp_path):
    return shutil.copytree(released_term, tmp_path / "course")


def send(root, student, name, hours_late, answers=EIGHT):
    """File an attempt as `collect` does. None for hours is Canvas's LATE mark."""
    folder, earlier = root / "submitted" / student / name, root / "attempts" / student / name
    if folder.exists():
        earlier.mkdir(parents=True, exist_ok=True)
        folder.rename(earlier / f"attempt-{9 - len(list(earlier.iterdir()))}")
    hand_in(root, student, answers, name)
    if hours_late is None:
        (folder / "late.txt").touch()
    else:
        (folder / "timestamp.txt").write_text(f"{DUE[name] + timedelta(hours=hours_late)} UTC")


def policy(root, late, students=""):
    (root / "course.toml").write_text(f"{DATES}[late]\n{late}\n")
    (root / "students.toml").write_text(students)


def page(root, student, name):
    cli(root, "feedback", name)
    return (root / "feedback" / student / name / f"{name}.html").read_text()


def test_work_after_the_cutoff_counts_only_once_an_extension_admits_it(course):
    dates = 'timezone = "UTC"\n[due]\nmini = "2020-11-05"\n[late]\ncutoff_days = 1\n'
    (course / "course.toml").write_text(dates)
    for day, changes in [(4, {}), (9, {"total": WRONG["total"]})]:
        roster = worksheet({ADA: datetime(2020, 11, day, 9)})
        collect(course, upload("Moodle", ADA, eight_points(course, **changes)), roster=roster)
        grade(course)
        assert exported(course)["ada"] == "8"
    assert "came after the cutoff" in page(course, "ada", "mini")
    assert "after the cutoff" in cli(course, "status")
    (course / "students.toml").write_text('[extensions.mini]\nada = "1 week"')
    assert exported(course, column="state")["ada"] == "ungraded"
    grade(course)
    assert exported(course)["ada"] == "5"


def test_the_same_files_sent_again_after_the_cutoff_keep_their_first_time(course):
    dates = 'timezone = "UTC"\n[due]\nmini = "2020-11-05"\n[late]\ncutoff_days = 1\n'
    (course / "course.toml").write_text(dates)
    for day in (4, 9):
        roster = worksheet({ADA: datetime(2020, 11, day, 9)})
        collect(course, upload("Moodle", ADA, eight_points(course)), roster=roster)
    grade(course)
    assert exported(course)["ada"] == "8"


def test_graded_work_that_the_exchange_overwrites_after_the_cutoff_stands(term):
    policy(term, "cutoff_days = 0")
    send(term, "ada", "a", -1)
    grade(term)
    send(term, "ada", "a", 5, FIVE)
    shutil.rmtree(term / "attempts")
    grade(term)
    assert exported(term, "a")["ada"] == "8"


def test_earlier_attempts_in_no_known_order_wait_for_their_times(term):
    policy(term, "cutoff_days = 0")
    for answers in (FIVE, EIGHT):
        send(term, "ada", "a", -1, answers)
        (term / "submitted/ada/a/timestamp.txt").unlink()
    send(term, "ada", "a", 5, FIVE)
    grade(term)
    assert "attempts/ada/a/" in exported(term, "a", column="note")["ada"]
    (term / "attempts/ada/a/attempt-8/timestamp.txt").write_text("2020-02-09 10:00 UTC")
    grade(term)
    assert exported(term, "a")["ada"] == "8"


def test_slip_days_and_full_marks_agree_in_feedback_exports_and_totals(term):
    late = 'percent_per_day = 10\nslip_days = 3\n[adjust.a]\nfull_marks = ["total", "why"]'
    policy(term, late, '[extensions."*"]\nADA = "1 day"')
    send(term, "ada", "b", 60)
    send(term, "ada", "a", 60, FIVE | {"why": "Unmarked."})
    send(term, "ben", "c", -1)
    grade(term)
    assert exported(term, "a") == {"ada": "9", "ben": ""}
    assert exported(term, "--totals", column="total_percent")["ada"].startswith("56.6")
    assert "You have 1 slip day left" in page(term, "ada", "b")
    shown = page(term, "ada", "a")
    for line in ("2 days late, 1 slip day used, -10%", "0 slip days left", "full marks for total"):
        assert line in shown
    assert "3 slip days left" in cli(term, "status", "c", "--student", "ben")
    mark(term, "ada", "why", 0)
    assert exported(term, "a")["ada"] == "9"
    policy(term, late.replace("3", "4"), '[extensions."*"]\nada = "1 day"')
    assert "out of date for ada" in cli(term, "status", "a")


def test_supervised_work_passes_the_slip_days_on_and_each_balance_is_found_once(term, monkeypatch):
    policy(term, "percent_per_day = 10\nslip_days = 2\ncutoff_days = 5\n[supervised]\na = true")
    for name in DUE:
        send(term, "ada", name, 1)
    grade(term)
    assert [exported(term, name)["ada"] for name in DUE] == ["8", "7.2", "8"]
    worked_out, original = [], Timing.balances_after
    monkeypatch.setattr(
        Timing, "balances_after", lambda t: worked_out.append(t.name) or original(t)
    )
    totals(Course(term), [])
    assert worked_out == ["b", "a"]


def test_a_late_score_waits_while_earlier_lateness_is_unknown(term):
    policy(term, "percent_per_day = 10\nslip_days = 2")
    send(term, "ada", "b", None)
    send(term, "ada", "a", 30)
    send(term, "ada", "c", -1)
    grade(term)
    assert "depends on b" in exported(term, "a", column="note")["ada"]
    assert exported(term, "c")["ada"] == "8"
    (term / "students.toml").write_text('[handed_in.b]\nada = "2020-02-03 13:00"')
    assert exported(term, "a")["ada"] == "7.2"


@pytest.mark.parametrize(
    ("late", "students", "message"),
    [
        ('slip_days = 2\napplied_by = "lms"', "", "knows nothing of `slip_days`"),
        ('[supervised]\na = "yes"', "", "true or false"),
        ("slip_days = 1.5", "", "whole number"),
        ('[adjust.a]\nfull_marks = ["totl"]', "", "Choose from: centre, total, pick, why"),
        ("[adjust.a]\nfull_marks = 3", "", "write `full_marks = ["),
        ('[adjust.a]\nfullmarks = ["total"]', "", "has no `fullmarks`"),
        ("", '[extensions."*"]\nada = "2020-03-01"', "students.toml: the extension of ada"),
        ("", "[extensions.*]", "students.toml cannot be read"),
        ("", 'ada = "2 days"', "students.toml: the top level has no `ada`"),
        ('[extensions.a]\nada = "1 day"', '[extensions.a]\nada = "2 days"', "both set"),
    ],
)
def test_a_setting_that_cannot_be_followed_is_named(term, late, students, message):
    policy(term, late, students)
    assert message in cli(term, "status", fails=True)


def by_the_syllabus(attempts, extra_days, slip_days, cutoff):
    """For one student, by assignment: the hours late of the attempt that counts, and its share.

    Your last attempt within the cutoff counts. Slip days pay for late days, oldest assignment
    first, and each other day costs 10%.
    """
    results = {}
    for name in DUE:
        days = {hours: max(0, math.ceil(hours / 24) - extra_days[name]) for hours in attempts[name]}
        in_time = [hours for hours in days if days[hours] <= slip_days + cutoff]
        if in_time:
            spent = min(days[max(in_time)], slip_days)
            slip_days -= spent
            results[name] = max(in_time), 1 - (days[max(in_time)] - spent) / 10, slip_days
        elif days:
            results[name] = None, 0, slip_days
    return results


HOURS = st.lists(st.integers(-2, 7).map(lambda days: 24 * days - 5), unique=True, max_size=3)
STUDENTS = ("ada", "ben", "cy")  # ada and ben are a group on `a`


@hypothesis.settings(derandomize=True, max_examples=40, deadline=None)
@hypothesis.given(
    sent=st.fixed_dictionaries({(s, name): HOURS for s in STUDENTS for name in DUE}),
    whole_term=st.fixed_dictionaries({s: st.sampled_from([0, 0, 2]) for s in STUDENTS}),
    on_a=st.fixed_dictionaries({s: st.sampled_from([0, 0, 1, 3]) for s in STUDENTS}),
    slip_days=st.integers(0, 4),
    cutoff=st.integers(0, 3),
)
def test_the_policies_together_follow_the_syllabus(
    released_term, tmp_path_factory, sent, whole_term, on_a, slip_days, cutoff
):
    root = tmp_path_factory.mktemp("syllabus")
    shutil.copy(released_term / "gradebook.db", root)
    shutil.copytree(released_term / "release", root / "release", ignore=_all_but_notebooks)
    sent = sent | {("ben", "a"): []} | {("dee", name): [-5] for name in DUE}
    for (student, name), hours in sent.items():
        for each in sorted(hours):
            send(root, student, name, each)
    for student in (*STUDENTS, "dee"):
        query(root, "INSERT INTO student (id) VALUES (?)", student)
    for student in ("ada", "ben"):
        query(root, "INSERT INTO staffroom_group VALUES ('a', ?, 'pair', 0)", student)
    lines = [
        f"[extensions.{name}]\n" + "".join(f'{s} = "{n} days"\n' for s, n in days.items() if n)
        for name, days in [('"*"', whole_term), ("a", on_a)]
    ]
    late = f"percent_per_day = 10\nslip_days = {slip_days}\ncutoff_days = {cutoff}"
    policy(root, late, "".join(lines))
    sent["ben", "a"] = sent["ada", "a"]
    expected = {
        s: by_the_syllabus(
            {name: sent[s, name] for name in DUE},
            dict.fromkeys(DUE, whole_term[s]) | {"a": max(whole_term[s], on_a[s])},
            slip_days,
            cutoff,
        )
        for s in STUDENTS
    }
    # One piece of work is graded for a group, so a member whom later work suits has to wait.
    pair = {s: expected[s].get("a", [None])[0] for s in ("ada", "ben")}
    undecided = {max(pair, key=pair.get)} if len({*pair.values()} - {None}) > 1 else set()
    course = Course(root)
    with store.connect(course) as db:
        for master in assignments.released(db):
            name, folders = master.assignment, counted_folders(course, db, master.assignment)
            for score in scores(course, db, master)[:3]:
                student, lateness = score.standing.student.id, score.lateness
                if name not in expected[student]:
                    assert score.standing.state == "missing"
                elif student in undecided and name != "b":
                    assert lateness.slip_days_left is None or name == "a" or not lateness.slip_days
                else:
                    hours, share, left = expected[student][name]
                    assert 1 - lateness.percent / 100 == pytest.approx(share)
                    assert lateness.slip_days_left == (left if slip_days else None)
                    if hours is not None:
                        time = (folders[score.holder] / "timestamp.txt").read_text()
                        assert time == f"{DUE[name] + timedelta(hours=hours)} UTC"


def _all_but_notebooks(folder, names):
    return [name for name in names if name not in DUE and not name.endswith(".ipynb")]


def test_a_member_whom_later_work_alone_suits_waits(term):
    policy(term, "cutoff_days = 0", '[extensions.a]\nben = "2 days"')
    send(term, "ada", "a", -1)
    send(term, "ada", "a", 30, FIVE)
    (term / "groups.csv").write_text("student,group\nada,pair\nben,pair\n")
    for student in ("ada", "ben"):
        query(term, "INSERT INTO student (id) VALUES (?)", student)
    cli(term, "groups", "a", "groups.csv")
    grade(term)
    assert exported(term, "a") == {"ada": "8", "ben": ""}
    policy(term, "cutoff_days = 0", '[extensions.a]\npair = "2 days"')
    grade(term)
    assert exported(term, "a") == {"ada": "5", "ben": "5"}
