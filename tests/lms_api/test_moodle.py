"""Weeks with a real Moodle, replayed. Each assignment there is due as `lms.week`'s is."""

import json
import re
import zipfile
from contextlib import closing

import pytest
from lms.simulated import ADA, ZOE, cli, collect, upload
from lms.week import LATE, eight_points, exported, grade, worksheet
from lms_api.loopback import Reply, Server
from lms_api.recorded_moodle import RecordedMoodle
from lms_api.week import connect, pull, push

from staffroom.lms_api import plan
from staffroom.model.digests import digest


@pytest.fixture
def moodle(course, request, monkeypatch):
    # A page's name must not change with the grader's version, as the replies hold it.
    monkeypatch.setattr(plan, "stamp", lambda score: digest([str(score.final)]))
    notebook = json.dumps(eight_points(course)["mini.ipynb"]).encode()
    with closing(RecordedMoodle(request.node.name, notebook)) as site:
        connect(course, site.url, "moodle", site.course)
        yield site
    assert not site.surprises


def full_marks_for_why(course):
    with (course / "course.toml").open("a") as settings:
        settings.write('[adjust.mini]\nfull_marks = ["why"]\n')


def test_a_week(course, moodle):
    moodle.meanwhile("Ada, Zoë and Sam are a day late; Zoë has an extension, and Sam an override")
    moodle.meanwhile("one Wei Li is on time, and is reopened")
    said = pull(course)
    assert "4 new" in said and "zoe: has an extension until 2020-11-07 12:00" in said
    assert (course / "submitted/ada/mini/timestamp.txt").read_text() == "2020-11-06 14:26:07 UTC"
    assert "4 unchanged" in pull(course)
    grade(course)
    scores = exported(course)
    assert [scores[s] for s in ("ada", "zoe", "sam", "wli1", "wli2")] == ["6.4", "8", "8", "8", ""]
    moodle.meanwhile("a teacher grants Ada an override, and takes Sam's back")
    said = pull(course)
    assert "ada: has an extension until 2020-11-08 12:00" in said and "sam: has no ext" in said
    moodle.meanwhile("a teacher swaps those again")
    assert "sam: left as it was: Moodle has newer work or dates" in push(course)
    pull(course)
    assert exported(course) == scores
    cli(course, "pack", "mini")
    with zipfile.ZipFile(course / "mini-feedback.zip") as packed:
        (ada,) = [name for name in packed.namelist() if "Lovelace" in packed.read(name).decode()]
    assert re.fullmatch(r"Ada-Lovelace_\d+_assignsubmission_file/mini-feedback.html", ada)

    moodle.meanwhile("a teacher gives Ada a comment and a file, and overrides Eve's grade")
    said = push(course, "--yes", "--missing-zero", fails=True)
    assert "4 sent" in said and "Students can see" in said
    assert "wli1: left as it was: reopened" in said
    assert "eve: not sent: the grade is locked or overridden" in said
    moodle.meanwhile("Ada sees 6.4, her page, the comment and the file")
    assert "0 sent, 3 up to date" in push(course, "--yes")

    moodle.meanwhile("a teacher gives Zoë 9, and Sam hands in again")
    full_marks_for_why(course)
    said = push(course, "--yes")
    assert "ada: from 6.4 to 8" in said and "Moodle has 9, which was not sent" in said
    assert "sam: left as it was: Moodle has newer work" in said
    moodle.meanwhile("Ada sees 8, her page, the comment and the file")
    moodle.meanwhile("a teacher hides the item")
    assert "until you show the item" in push(course)


def test_groups(course, moodle):
    moodle.meanwhile("Ada hands in late for R&D, where Zoë has an extension; Eve for no group")
    assert "`Default group` is everyone whom Moodle" in pull(course, "--column", "Teams")
    assert "R&D: ada, zoe" in cli(course, "groups", "mini")
    grade(course)
    assert "Moodle skips feedback files for its default group" in cli(course, "pack", "mini")
    with zipfile.ZipFile(course / "mini-feedback.zip") as packed:
        assert re.fullmatch(r"R-D_\d+_assignsubmission_file/[^/]+", *packed.namelist())
    said = push(course, "--yes")
    assert "ada: 6.4, with feedback" in said and "zoe: 8, with feedback" in said
    assert "0 sent, 4 up to date" in push(course, "--yes")
    moodle.meanwhile("Ada sees 6.4 and Zoë 8, each with her own page")
    moodle.meanwhile("a teacher gives Sam 2, though his group has no work")
    said = push(course, "--yes", "--missing-zero")
    assert "sam: left as it was: missing here, but the LMS has an entry" in said
    assert "1 sent" in said and "wli1: 0" in said
    assert "0 sent, 5 up to date" in push(course, "--yes", "--missing-zero")


def test_marking_workflow(course, moodle):
    moodle.meanwhile("Ada, Zoë and Sam hand in; a teacher comments on Sam's")
    pull(course, "--column", "Workflow")
    grade(course)
    said = push(course, "--yes", fails=True)
    assert "2 sent" in said and "until you set the marking workflow state to Released" in said
    assert "sam: not sent: somebody has worked on it" in said
    moodle.meanwhile("Ada sees nothing")
    full_marks_for_why(course)
    moodle.meanwhile("a teacher releases Sam's")
    said = push(course, "--yes")
    assert "ada: from 8 to 10" in said and "2 of 3 students cannot see" in said
    assert "0 sent, 3 up to date" in push(course, "--yes")
    moodle.meanwhile("Sam sees 10, his page and the comment")


def test_blind_marking(course, moodle):
    moodle.meanwhile("Ada hands in unnamed")
    assert "Moodle hides the names" in pull(course, "--column", "Blind")
    grade(course)
    said = push(course, "--yes")
    assert "ada: 8, with feedback" in said and "when you reveal their identities" in said
    assert "0 sent, 1 up to date" in push(course, "--yes")
    moodle.meanwhile("Ada sees her page, and no grade")


def test_drafts_scales_and_no_feedback_files(course, moodle):
    moodle.meanwhile("Ada submits, and Zoë leaves a draft")
    assert "zoe: the LMS has a draft" in pull(course, "--column", "Drafts")
    grade(course)
    said = push(course, "--yes", "--scale")
    assert "ada: 80\n" in said and "turn on Feedback files" in said
    assert "zoe: left as it was: waiting" in said
    assert "grading type `scale`" in push(course, "--column", "Scaled", fails=True)
    moodle.meanwhile("a teacher chooses a rubric")
    assert "is graded by a form" in push(course, "--scale", fails=True)


def test_tokens_that_will_not_do(course, moodle):
    moodle.meanwhile("the teacher's table shows only work that is submitted")
    assert "clear the filters" in pull(course, fails=True)
    moodle.meanwhile("the token is a student's")
    assert "Check that the token is a teacher's" in pull(course, fails=True)
    moodle.meanwhile("the token is withdrawn")
    assert "does not accept the token" in pull(course, fails=True)


def test_a_download_and_the_site_agree_on_whose_work_is_whose(course):
    """Ada's number in the download is the one that Zoë has on the site."""
    ada, zoe, files = ADA._replace(number=5), ZOE._replace(number=4), eight_points(course)
    with closing(RecordedMoodle("test_a_week", json.dumps(files["mini.ipynb"]).encode())) as site:
        connect(course, site.url, "moodle", site.course)
        numbers = next(reply for call, reply in site.left if "get_user_mappings" in call)
        numbers["assignments"][0]["mappings"] = [{"id": 5, "userid": 4}, {"id": 4, "userid": 5}]
        old = upload("Moodle", zoe, {"old.ipynb": "1"}, week="")
        collect(course, upload("Moodle", ada, files, week=""), old)
        assert "2 new, 2 updated" in pull(course)
    assert (course / "submitted/ada-lovelace/mini/timestamp.txt").exists()
    assert [path.name for path in course.glob("attempts/*/mini/*/*")] == ["old.ipynb"]
    assert (course / "submitted/zoe-nunez-ortiz/mini/mini.ipynb").exists()


@pytest.mark.parametrize("pulled_first", [True, False])
def test_the_sites_times_outrank_a_worksheets(course, pulled_first):
    """The worksheet is from an account in another zone, which makes Ada two days late."""
    files = eight_points(course)
    with closing(RecordedMoodle("test_a_week", json.dumps(files["mini.ipynb"]).encode())) as site:
        connect(course, site.url, "moodle", site.course)
        sheet = worksheet({ADA: LATE.replace(hour=14)})
        steps = [
            lambda: pull(course),
            lambda: collect(course, upload("Moodle", ADA, files, week="1"), roster=sheet),
        ]
        for step in steps if pulled_first else reversed(steps):
            step()
    assert (course / "submitted/ada/mini/timestamp.txt").read_text() == "2020-11-06 14:26:07 UTC"


@pytest.mark.parametrize("how", ["address", "redirect"])
def test_the_token_does_not_follow_a_file_elsewhere(course, how):
    with (
        closing(RecordedMoodle("test_blind_marking", b"{}")) as site,
        closing(Server()) as elsewhere,
    ):

        def moved(call, answer):
            if "pluginfile" in call.path:
                return Reply(status=307, headers={"Location": elsewhere.url})
            reply = json.dumps(answer(call).body)
            if how == "address":
                reply = reply.replace(f"{site.url}/webservice", elsewhere.url)
            return Reply(json.loads(reply))

        site.meddle = moved
        connect(course, site.url, "moodle", site.course)
        assert "the token goes only to" in pull(course, "--column", "Blind", fails=True)
        assert not elsewhere.calls
