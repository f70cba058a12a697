"""Only final grades reach Canvas, each once, and none replaces a person's."""

import copy
import shutil

import pytest
from lms.simulated import ADA, JUNIOR, LI, ZOE, cli
from lms.week import EARLY, LATER, PUPILS, eight_points, grade
from lms_api.loopback import HANG_UP, Reply
from lms_api.week import connect, pull, push, writes
from support import query

from staffroom.gradebook import transfers
from staffroom.lms_api.session import Session


def held(canvas):
    return [canvas.score_of(pupil) for pupil in PUPILS]


def pages(canvas):
    return [len(canvas.pages_of(pupil)) for pupil in PUPILS]


def extend_ada(course):
    (course / "students.toml").write_text('[extensions.mini]\nada = "2 days"\n')


def test_nothing_is_sent_without_yes(week, canvas):
    said = push(week)
    assert "3 to send, 0 up to date, 1 left" in said and "ada: 6.4, with feedback" in said
    assert not writes(canvas)


@pytest.mark.parametrize("upload_status", [303, 201])
def test_each_gets_their_own_grade_and_page_once(week, canvas, upload_status):
    canvas.upload_status = upload_status
    assert "Students can see their grades" in push(week, "--yes")
    assert held(canvas) == [6.4, 8, 8, None]
    assert "Lovelace" in canvas.pages_of(ADA)[0] and "Lovelace" not in canvas.pages_of(ZOE)[0]
    canvas.calls.clear()
    assert "0 sent, 3 up to date" in push(week, "--yes")
    assert not writes(canvas) and pages(canvas) == [1, 1, 1, 0]


def test_our_grade_is_replaced_even_after_a_rename_but_not_a_persons(week, canvas):
    push(week, "--yes")
    canvas.grade(ZOE.number, 9.0)
    cli(week, "rename", "ada", "countess")
    extend_ada(week)
    said = push(week, "--yes")
    assert "countess: from 6.4 to 8" in said and "Canvas has 9, which was not sent" in said
    assert held(canvas) == [8, 9, 8, None] and pages(canvas) == [2, 1, 1, 0]


def test_forget_leaves_no_record(week, canvas):
    push(week, "--yes")
    cli(week, "forget", "ada", "--yes")
    for table in ("staffroom_pulled", "staffroom_pushed"):
        assert sorted(query(week, f"SELECT student FROM {table}")) == [("sam",), ("z_nunez.2",)]


def test_an_equal_grade_from_a_file_gets_only_its_page(week, canvas):
    canvas.grade(ZOE.number, 8.0)
    assert "z_nunez.2: feedback; the grade stays 8" in push(week, "--yes")
    (sent,) = [call for call in writes(canvas) if call.path.endswith("/102")]
    assert not sent["submission[posted_grade]"]


def test_newer_and_unfinished_work_is_left(week, canvas):
    canvas.hand_in(ZOE, eight_points(week, why="It is tidier."), EARLY.replace(second=1))
    assert "z_nunez.2: left as it was: Canvas has newer work" in push(week, "--yes")
    pull(week)
    assert "z_nunez.2: left as it was: ungraded" in push(week, "--yes")
    assert canvas.score_of(ZOE) is None and not canvas.pages_of(ZOE)


def test_a_new_attempt_is_graded_even_if_it_earns_the_same(week, canvas):
    push(week, "--yes")
    canvas.hand_in(ZOE, eight_points(week), EARLY.replace(hour=11))
    pull(week)
    grade(week)
    assert "z_nunez.2: 8, with feedback" in push(week, "--yes")
    assert canvas.submissions[ZOE.number]["grade_matches_current_submission"]


def test_what_changes_during_the_run_is_left(week, canvas):
    def meanwhile(call, answer):
        if call.method == "PUT":
            canvas.grade(ZOE.number, 3.0)
            canvas.hand_in(JUNIOR, {"new.ipynb": b"1"}, LATER)
        return answer(call)

    canvas.meddle = meanwhile
    assert push(week, "--yes", fails=True).count("has just changed in Canvas") == 2
    assert held(canvas) == [6.4, 3, None, None] and pages(canvas) == [1, 0, 0, 0]


def test_zeros_and_excuses(week, canvas):
    (week / "students.toml").write_text('[extensions.mini]\nada = "excused"\n')
    canvas.submissions[ZOE.number]["excused"] = True
    push(week, "--yes", "--missing-zero")
    assert held(canvas) == ["EX", "EX", 8, 0] and pages(canvas) == [0, 0, 1, 0]
    assert "0 sent, 4 up to date" in push(week, "--yes", "--missing-zero")


def test_no_zero_while_an_extension_in_canvas_runs(week, canvas):
    canvas.submissions[LI.number]["cached_due_date"] = "2999-01-01T00:00:00Z"
    assert "extension that has not run out" in push(week, "--yes", "--missing-zero")
    assert canvas.score_of(LI) is None


@pytest.mark.parametrize(
    ("side", "theirs", "sent", "told"),
    [
        ("", 0, None, "not said which side takes the penalty"),
        ('applied_by = "staffroom"\n', 20, None, "Canvas would take a penalty of its own"),
        ('applied_by = "lms"\n', 20, 8, "ada: Canvas takes 2 for lateness"),
    ],
)
def test_a_penalty_is_never_taken_twice(week, canvas, side, theirs, sent, told):
    connect(week, canvas.url, side=side)
    canvas.late_percent = theirs
    assert told in push(week, "--yes")
    assert held(canvas)[:2] == [sent, 8]
    assert "0 sent" in push(week, "--yes")


def test_the_scale_is_chosen_as_for_a_file(week, canvas):
    canvas.assignment["points_possible"] = 100
    assert "Add --scale" in push(week, "--yes", fails=True)
    push(week, "--yes", "--scale")
    assert held(canvas) == [64, 80, 80, None]


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"grading_type": "percent"}, "grading type `percent`"),
        ({"grading_type": "pass_fail"}, "grading type `pass_fail`"),
        ({"published": False}, "is not published"),
        ({"moderated_grading": True, "grades_published": False}, "is moderated"),
    ],
)
def test_what_cannot_take_points_is_refused(week, canvas, settings, told):
    canvas.assignment |= settings
    assert told in push(week, "--yes", "--no-scale", fails=True)
    assert not writes(canvas)


def test_grades_go_only_to_where_the_work_came_from(week, canvas):
    said = push(week, "--yes", "--column", "Quiz", "--scale", fails=True)
    assert "was not pulled from `Quiz`" in said and not writes(canvas)


def test_a_manual_posting_policy_holds(week, canvas):
    canvas.assignment["post_manually"] = True
    assert "Students cannot see" in push(week)
    assert "until you choose Post Grades" in push(week, "--yes")
    assert not any(each["posted_at"] for each in canvas.submissions.values())
    canvas.submissions[ADA.number]["posted_at"] = "2020-11-21T00:00:00Z"
    assert "2 of 3 students cannot see" in push(week)


def test_anonymous_grading_stays_hidden(week, canvas):
    """Canvas's API gives users' ids even then, and such an assignment is posted by hand."""
    canvas.assignment |= {"anonymize_students": True, "post_manually": True}
    assert "Canvas hides the names" in pull(week)
    assert "Students cannot see" in push(week, "--yes")
    assert held(canvas) == [6.4, 8, 8, None] and pages(canvas) == [1, 1, 1, 0]
    assert not any(each["posted_at"] for each in canvas.submissions.values())


def test_hidden_grades_are_not_brought_into_view(week, canvas):
    push(week, "--yes")
    canvas.submissions[ADA.number]["posted_at"] = None
    extend_ada(week)
    assert "has hidden grades, but posts automatically" in push(week, "--yes", fails=True)
    assert canvas.score_of(ADA) == 6.4


def test_a_grade_that_did_not_stick_is_named(week, canvas):
    def forgetful(call, answer):
        return Reply({"user_id": 101}) if call.method == "PUT" else answer(call)

    canvas.meddle = forgetful
    assert "ada: sent, but Canvas has no grade" in push(week, "--yes", fails=True)
    canvas.meddle = None
    assert "3 sent" in push(week, "--yes")


def test_one_refusal_stops_nobody_else(week, canvas):
    def closed_period(call, answer):
        refused = call.method == "PUT" and call.path.endswith("/101")
        return Reply({"error": "Cannot grade at this time"}, 400) if refused else answer(call)

    canvas.meddle = closed_period
    assert "Cannot grade at this time" in push(week, "--yes", fails=True)
    assert held(canvas) == [None, 8, 8, None]


@pytest.mark.parametrize("lost", [HANG_UP, Reply(status=504)])
def test_a_change_whose_reply_is_lost_is_not_repeated(week, canvas, lost):
    def without_reply(call, answer):
        reply = answer(call)
        return lost if call.method == "PUT" else reply

    canvas.meddle = without_reply
    assert "run this again" in push(week, "--yes", fails=True)
    canvas.meddle = None
    assert "2 sent, 1 up to date" in push(week, "--yes")
    assert pages(canvas) == [1, 1, 1, 0]


class Killed(BaseException):
    """Nothing in staffroom catches it."""


def kill_at_each_point(course, canvas, monkeypatch):
    """Stop a push after each request and each record in turn, and yield for a look at the rest."""
    left = 0

    def fatal(step):
        def run(*arguments, **options):
            nonlocal left
            result = step(*arguments, **options)
            left -= 1
            if left == 0:
                raise Killed
            return result

        return run

    monkeypatch.setattr(Session, "send", fatal(Session.send))
    monkeypatch.setattr(transfers, "save_pushed", fatal(transfers.save_pushed))
    start = copy.deepcopy(canvas.submissions)
    shutil.copy(course / "gradebook.db", course / "start.db")
    for point in range(1, 100):
        canvas.submissions, left = copy.deepcopy(start), point
        shutil.copy(course / "start.db", course / "gradebook.db")
        try:
            push(course, "--yes")
        except Killed:
            yield point
        else:
            assert point > 10
            return


@pytest.mark.slow
def test_a_kill_at_any_point_posts_nothing_twice(week, canvas, monkeypatch):
    canvas.grade(JUNIOR.number, 5.0)
    push(week, "--yes")
    canvas.submissions[ZOE.number].update(entered_score=None, comments=[])
    extend_ada(week)
    for point in kill_at_each_point(week, canvas, monkeypatch):
        push(week, "--yes")
        assert (held(canvas), pages(canvas)) == ([8, 8, 5, None], [2, 1, 0, 0]), point


@pytest.fixture
def blue(course, canvas):
    """A group that is two days late."""
    canvas.form_groups(Blue=[ADA, ZOE, JUNIOR])
    canvas.hand_in(ADA, eight_points(course), LATER)
    pull(course)
    grade(course)
    return course


@pytest.mark.slow
def test_a_group_gets_one_grade_and_each_member_a_page(blue, canvas, monkeypatch):
    for point in kill_at_each_point(blue, canvas, monkeypatch):
        push(blue, "--yes")
        assert (held(canvas), pages(canvas)) == ([4.8] * 3 + [None], [1, 1, 1, 0]), point
    assert "Lovelace" not in canvas.pages_of(ZOE)[0]


def test_a_groups_grade_is_sent_only_if_all_agree(blue, canvas):
    extend_ada(blue)
    assert "gives all of Blue one grade, and theirs differ" in push(blue, "--yes")
    (blue / "students.toml").unlink()
    canvas.grade(ZOE.number, 2.0)
    assert "none can be sent for z_nunez.2" in push(blue, "--yes")
    assert not writes(canvas)
    canvas.assignment["grade_group_students_individually"] = True
    extend_ada(blue)
    push(blue, "--yes")
    assert held(canvas) == [8, 2, 4.8, None]
    canvas.form_groups(Blue=[ADA, ZOE], Red=[JUNIOR])
    assert "Pull again" in push(blue, fails=True)


def test_an_excused_member_keeps_that(blue, canvas):
    (blue / "students.toml").write_text('[extensions.mini]\nsam = "excused"\n')
    push(blue, "--yes")
    assert held(canvas) == [4.8, 4.8, "EX", None] and pages(canvas) == [1, 1, 0, 0]
