"""Work from Canvas's site is filed as a download's is, and fetched once."""

import zipfile
from datetime import datetime

import pytest
from lms.simulated import ADA, JUNIOR, LI, ZOE, Pupil, cli, collect, upload
from lms.week import CLASS, EARLY, LATE, LATER, eight_points, exported, filled, grade
from lms_api.simulated_canvas import utc
from lms_api.week import pull, push
from support import cell, notebook, query

from staffroom.course.files import read_tree


def test_every_attempt_comes_with_its_exact_time(course, canvas):
    canvas.hand_in(ADA, {"first.ipynb": b"1"}, EARLY.replace(second=7))
    canvas.hand_in(ADA, {"second.ipynb": b"2", "timestamp.txt": b"1999"}, LATE.replace(second=9))
    assert "1 new, 0 updated, 0 unchanged" in pull(course)
    assert read_tree(course / "submitted/ada/mini") == {
        "second.ipynb": b"2",
        "uploaded-timestamp.txt": b"1999",
        "timestamp.txt": b"2020-11-06 14:26:09 UTC",
        "late.txt": b"",
    }
    (earlier,) = (course / "attempts/ada/mini").iterdir()
    assert read_tree(earlier) == {"first.ipynb": b"1", "timestamp.txt": b"2020-11-04 14:26:07 UTC"}
    assert sorted(exported(course)) == ["ada", "sam", "wli1", "z_nunez.2"]


def test_the_hour_that_comes_twice_is_told_apart(course, canvas):
    canvas.hand_in(ADA, {"a.ipynb": b"1"}, datetime(2020, 11, 1, 1, 30, fold=1))
    pull(course)
    assert (course / "submitted/ada/mini/timestamp.txt").read_text() == "2020-11-01 06:30:00 UTC"


def test_only_new_work_is_fetched_and_a_mended_folder_stays(week, canvas):
    (week / "submitted/sam/mini/mended.txt").touch()
    canvas.hand_in(ZOE, {"again.ipynb": b"2"}, LATE)
    assert "0 new, 1 updated, 2 unchanged" in pull(week)
    assert len(canvas.store.calls) == 1
    assert len(list(week.glob("attempts/z_nunez.2/mini/*/mini.ipynb"))) == 1
    assert (week / "submitted/sam/mini/mended.txt").exists()


def test_an_old_file_handed_in_again_is_the_latest(course, canvas):
    canvas.hand_in(ADA, {"a.ipynb": b"1"}, EARLY)
    canvas.hand_in(ADA, {"b.ipynb": b"2"}, LATE)
    pull(course)
    attempts = canvas.submissions[ADA.number]["attempts"]
    attempts.append((utc(LATER), attempts[0][1]))
    pull(course)
    assert (course / "submitted/ada/mini/a.ipynb").exists()


def test_extensions_and_excuses_count_and_outlast_a_grade_file(week, canvas):
    canvas.submissions[ADA.number]["cached_due_date"] = utc(LATER)
    canvas.submissions[JUNIOR.number]["excused"] = True
    said = pull(week)
    assert "ada: has an extension until 2020-11-07 09:26" in said and "sam: is excused" in said
    grade(week)
    assert (exported(week)["ada"], exported(week)["sam"]) == ("8", "")
    assert b"00101" + b"9,ada,A,8" in filled(week, CLASS)[0]
    canvas.submissions[ADA.number]["cached_due_date"] = canvas.assignment["due_at"]
    assert "ada: has no extension now" in pull(week)


@pytest.mark.parametrize("how", [{"cached_due_date": None}, {"late_policy_status": "extended"}])
def test_a_deadline_that_canvas_has_lifted_costs_nothing(week, canvas, how):
    canvas.submissions[ADA.number] |= how
    assert "ada: has no deadline in the LMS" in pull(week)
    grade(week)
    assert exported(week)["ada"] == "8"


def test_a_course_can_collect_pull_and_pack(course, canvas):
    canvas.hand_in(ADA, eight_points(course), LATE)
    ((number, (name, content)),) = canvas.files.items()
    download = {f"lovelaceada_LATE_101_{number}_{name}": content}
    collect(course, download, roster=CLASS)
    pull(course)
    collect(course, download, roster=CLASS)
    grade(course)
    assert exported(course)["ada"] == "6.4"
    assert not (course / "attempts").exists()
    pull(course)
    cli(course, "pack", "mini")
    with zipfile.ZipFile(course / "mini-feedback.zip") as packed:
        assert packed.namelist() == [f"lovelaceada_LATE_101_{number}_feedback.ipynb"]


def test_students_first_seen_in_a_download_keep_their_ids(course, canvas):
    collect(course, upload("Canvas", ADA, {"a.ipynb": "1"}))
    pull(course)
    assert "lovelaceada-101" in exported(course) and "ada" not in exported(course)


def test_a_groups_work_is_fetched_and_filed_once(course, canvas):
    canvas.form_groups(Blue=[ADA, ZOE], Red=[JUNIOR, LI])
    canvas.hand_in(ZOE, {"ours.ipynb": b"1"}, EARLY)
    assert "Groups: 2" in pull(course)
    assert len(canvas.store.calls) == len(list(course.glob("submitted/*/mini"))) == 1
    assert "Blue: ada, z_nunez.2" in cli(course, "groups", "mini")


def test_another_lessons_work_is_refused(course, canvas):
    other = notebook([cell("x = 1", name="other", answer=True)])
    for pupil in (ADA, ZOE):
        canvas.hand_in(pupil, {"other.ipynb": other}, EARLY)
    assert "holds notebooks of another assignment" in pull(course, fails=True)
    assert not (course / "submitted").exists()


def test_a_title_is_asked_for_once(course, canvas):
    canvas.assignment["name"] = "Week 3"
    canvas.hand_in(ADA, {"a.ipynb": b"1"}, EARLY)
    assert "`Quiz (7)`, `Week 3 (8)`" in pull(course, fails=True)
    pull(course, "--column", "week 3")
    assert "1 unchanged" in pull(course)


def test_names_and_sizes_are_held_to_the_limits(course, canvas):
    with (course / "course.toml").open("a") as settings:
        settings.write("[limits]\nfiles_mb = 1\n")
    canvas.hand_in(ADA, {"../../out.ipynb": b"1", "big.csv": bytes(2_000_000)}, EARLY)
    assert "refused `big.csv`" in pull(course)
    assert sorted(read_tree(course / "submitted/ada/mini")) == ["out.ipynb", "timestamp.txt"]
    assert len(canvas.store.calls) == 1


def test_a_lost_file_stops_nobody_else_and_earns_no_zero(week, canvas):
    canvas.hand_in(LI, {"lost.ipynb": b"1"}, EARLY)
    lost = canvas.files.popitem()
    canvas.hand_in(ZOE, {"again.ipynb": b"2"}, EARLY.replace(hour=11))
    said = pull(week, fails=True)
    assert "1 updated" in said and "105 (Wei Li): not fetched" in said
    push(week, "--yes", "--missing-zero")
    assert canvas.score_of(LI) is None
    canvas.files.update([lost])
    assert "1 new" in pull(week)


@pytest.mark.slow
def test_a_second_run_for_a_thousand_students_only_lists(course, canvas):
    """Each has no work but the first few, and so gets 0, which is quick to send."""
    for number in range(1000, 1996):
        canvas.enrol(Pupil(f"s{number}", "Student", f"No{number}", number))
        canvas.grade(number, 0.0)
    canvas.hand_in(ADA, eight_points(course), EARLY)
    pull(course)
    grade(course)
    assert "4 sent, 996 up to date" in push(course, "--yes", "--missing-zero")
    canvas.calls.clear()
    assert "1 unchanged" in pull(course)
    assert "0 sent, 1000 up to date" in push(course, "--yes", "--missing-zero")
    asked = [call.path.rpartition("/")[2] for call in canvas.calls]
    listing = ["assignments", *["users"] * 10, *["submissions"] * 11]
    assert asked == [*listing, *listing, "late_policy"]
    assert query(course, "SELECT count(*) FROM student") == [(1000,)]
