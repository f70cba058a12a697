import re
import tomllib
from dataclasses import asdict
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import hypothesis
import pytest
from hypothesis import strategies as st
from support import REPOSITORY, mark, query

from staffroom.course.folder import Course
from staffroom.course.schedule import read_schedule
from staffroom.course.students_file import TEMPLATE
from staffroom.gradebook import assignments, store
from staffroom.model.dates import moment
from staffroom.model.limits import Limits
from staffroom.results.scores import scores

NEW_YORK = ZoneInfo("America/New_York")
ZONE = 'timezone = "America/New_York"\n'
POLICY = "[late]\npercent_per_day = 10\n"


def score(root, settings, student="ada"):
    """ada has 8 automatic points, and handed in at 07:00 on 6 February in New York."""
    (root / "course.toml").write_text(ZONE + settings)
    course = Course(root)
    with store.connect(course) as db:
        everyone = scores(course, db, assignments.released(db)[0])
    return next(each for each in everyone if each.standing.student.id == student)


def due(when, policy=POLICY):
    return f'[due]\nmini = "{when}"\n{policy}'


@pytest.mark.parametrize(
    "typed",
    [
        "2027-02-25 17:00",
        "2027/2/25 5pm",
        "25 Feb 2027, 17:00",
        "Thursday, February 25, 2027 at 5:00 PM",
        "25/02/2027 17:00",
        "2/25/2027 5:00 p.m.",
        "25.02.2027 17:00",
        "2027-02-25T22:00:00Z",
        "2027-02-25 18:00 -0400",
        "2027-02-26 01:00 UTC+3",
        "2027-02-25 23:00 europe/paris",
        datetime(2027, 2, 25, 17),
        datetime(2027, 2, 25, 22, tzinfo=UTC),
    ],
)
def test_spellings_of_one_time_agree(typed):
    assert moment(typed, NEW_YORK, deadline=False) == datetime(2027, 2, 25, 22, tzinfo=UTC)


@hypothesis.settings(derandomize=True, max_examples=100, deadline=None)
@hypothesis.given(
    st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1)), st.sampled_from(["%m/%d", "%d/%m"])
)
def test_day_and_month_are_never_guessed(time, order):
    time = time.replace(second=0, microsecond=0, tzinfo=UTC)
    typed = time.strftime(f"{order}/%Y %H:%M")
    if time.day <= 12 and time.day != time.month:
        with pytest.raises(ValueError, match="could be"):
            moment(typed, UTC, deadline=False)
    else:
        assert moment(typed, UTC, deadline=False) == time


@pytest.mark.parametrize(
    "settings, final",
    [
        (due("2027-02-06 07:00"), 10),
        (due("2027-02-06"), 10),
        (due("2027-02-06 06:59"), 9),
        (due("2027-02-05 07:00"), 9),
        (due("2027-02-05 06:59"), 8),
        (due("2027-02-06 06:45:00") + "grace_minutes = 15", 10),
        (due("2027-02-06 06:44:00") + "grace_minutes = 15", 9),
        (due("2027-01-01"), 0),
        (due("2027-01-01") + "max_percent = 30", 7),
        (due("2027-02-03") + "cutoff_days = 3", 7),
        (due("2027-02-02") + "cutoff_days = 3\nmax_percent = 20", 0),
        (due("2027-02-05", "[late]\ncutoff_days = 0"), 0),
        (due("2027-02-05", ""), 10),
        (due("2027-02-03") + '[extensions.mini]\nada = "2 days"', 9),
        (due("2027-02-03") + "[extensions.mi]\nada = 2027-02-06", 10),
        (due("2027-02-03") + '[extensions.mini]\nada = "Waived"', 10),
        (due("2027-02-03") + '[extensions.mini]\nblank = "9 days"', 7),
        (due("2027-02-03") + '[handed_in.mini]\nada = "2027-02-04 10:00"', 9),
        # The clocks go back in between, so this day has 25 hours.
        (due("2027-11-06 23:00") + '[handed_in.mini]\nada = "2027-11-07 22:30"', 9),
    ],
)
def test_penalty(graded, settings, final):
    mark(graded, "ada", "why", 2)
    assert score(graded, settings).final == final


def test_penalty_follows_the_marks(graded):
    assert score(graded, due("2027-02-05")).final is None
    for points, penalty in [(2, 1), (0, 0.8)]:
        mark(graded, "ada", "why", points)
        assert score(graded, due("2027-02-05")).penalty == penalty


def test_a_late_mark_with_no_time_is_neither_guessed_nor_dropped(graded, command):
    for settings in [
        due("2027-02-05"),
        POLICY,
        due("2027-02-05") + '[extensions.mini]\ncanvas = "1 day"',
    ]:
        unsettled = score(graded, settings, "canvas")
        assert unsettled.final is None
        assert "[handed_in.mini]" in unsettled.standing.reason
    timed = due("2027-02-05") + '[handed_in.mini]\ncanvas = "2027-02-07 01:00"'
    assert score(graded, timed, "canvas").final == 6.4
    assert score(graded, "", "canvas").final == 8
    assert "late work loses nothing" in command("status")


def test_dates_entered_in_nbgrader_count(graded, command):
    mark(graded, "ada", "why", 2)
    query(graded, "UPDATE assignment SET duedate = '2027-02-03 22:00:00.000000'")
    assert score(graded, POLICY).final == 7
    query(graded, "UPDATE submitted_assignment SET extension = '1970-01-03 00:00:00.000000'")
    assert score(graded, due("2027-02-03 17:00")).final == 9
    (graded / "course.toml").write_text(ZONE + due("2027-02-04"))
    assert "2027-02-03 17:00 EST in nbgrader" in command("status", fails=True)


@pytest.mark.parametrize(
    "settings, cause",
    [
        ('timezone = "EST"', "not a known time zone"),
        ('timezone = "America/New_Yrok"', '"America/New_York"'),
        ("[due]\n" + ZONE, "very top"),
        (due("2027-02-05"), "no time zone"),
        (ZONE + due("02/05/2027 17:00"), "05 February or 02 May"),
        (ZONE + due("5 Feb 17:00"), "four-digit year"),
        (ZONE + due("27-02-25"), "four-digit year"),
        (ZONE + due("Monday 5 Feb 2027"), "is a Friday"),
        (ZONE + due("2027-02-30"), "not a date"),
        (ZONE + due("2027-02-05 17:00 IST"), "not a known time zone"),
        (ZONE + due("2027-03-14 02:30"), "clocks skip"),
        (ZONE + due("2027-11-07 01:30"), "comes twice"),
        (ZONE + '[due]\nminni = "2027-02-05"', "Choose from: mini"),
        (ZONE + "[due]\nmini = 2027-02-05\nmi = 2027-02-06", "twice"),
        (ZONE + "[extension.mini]", "no `extension`"),
        (ZONE + '[extensions]\nmini = "2 days"', "[extensions.mini]"),
        (ZONE + "[extensions.mini]\nada = 2", '"2 days"'),
        (ZONE + due("2027-02-05") + "[extensions.mini]\nada = 2026-02-07", "before the due"),
        (ZONE + "[handed_in.mini]\nada = 2027-02-07", "time of day"),
        ("[late]\npercent_a_day = 10", "percent_per_day"),
        ('[late]\npercent_per_day = "10%"', "from 0 to 100"),
    ],
)
def test_a_mistake_in_the_course_file_is_named(graded, command, settings, cause):
    (graded / "course.toml").write_text(settings)
    assert cause in command("status", fails=True)


def test_an_extension_for_nobody_is_pointed_out(graded, command):
    extensions = '[extensions.mini]\n123 = "1 day"\nabsent = "1 day"\nada.king = "1 day"'
    (graded / "course.toml").write_text(ZONE + due("2027-02-05") + extensions)
    output = command("status")
    assert re.findall(r"names `(.*?)`", output) == ["123", "ada.king"]
    assert "Did you mean `00123`?" in output
    assert "extended to Sat 2027-02-06 23:59 EST" in output


def test_the_default_course_file_works_with_every_line_on(tmp_path):
    text = re.sub(
        r"^# (?=\[|\S+ = )", "", (REPOSITORY / "course.toml").read_text() + TEMPLATE, flags=re.M
    )
    (tmp_path / "course.toml").write_text(text)
    lessons = ["01-svd-by-hand", "02-pca-from-scratch"]
    schedule = read_schedule(Course(tmp_path), lessons[1], lessons)
    assert schedule.show(schedule.due) == "Fri 2027-02-05 17:00 EST"
    assert schedule.extensions.keys() == schedule.accommodations.keys() == {"some-id"}
    assert tomllib.loads(text)["limits"] == asdict(Limits())
