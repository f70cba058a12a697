"""Trouble on the way ends in another try or a message, and the token stays with the site."""

from contextlib import closing

import pytest
from lms.simulated import ADA, ZOE
from lms.week import EARLY
from lms_api.loopback import HANG_UP, Reply, Server
from lms_api.simulated_canvas import TOKEN
from lms_api.week import connect, pull, push

from staffroom.course.files import read_tree


@pytest.fixture
def elsewhere():
    with closing(Server()) as server:
        yield server


def test_every_page_is_read(week, canvas):
    canvas.page_size = 1
    assert "3 sent, 0 up to date, 1 left" in push(week, "--yes")


@pytest.mark.parametrize(
    ("refusal", "wait"),
    [
        (Reply(b"", 429, {"Retry-After": "7"}), 7),
        (Reply(b"403 Forbidden (Rate Limit Exceeded)", 403), 1),
    ],
)
def test_throttled_calls_are_made_again(week, canvas, waits, refusal, wait):
    canvas.page_size = 2
    canvas.meddle = lambda call, answer: refusal if len(canvas.calls) % 2 else answer(call)
    assert "3 sent" in push(week, "--yes")
    assert len(canvas.pages_of(ADA)) == 1 and set(waits) == {wait}


@pytest.mark.parametrize("trouble", [HANG_UP, Reply(status=503), Reply(status=429)])
def test_a_site_that_stays_down_changes_nothing(week, canvas, waits, trouble):
    canvas.hand_in(ZOE, {"again.ipynb": b"2"}, EARLY.replace(hour=11))
    before = read_tree(week)
    canvas.store.meddle = lambda call, answer: trouble
    assert "Nothing is lost" in pull(week, fails=True)
    assert waits == [1, 2, 4, 8, 16, 32] and read_tree(week) == before
    canvas.store.meddle = None
    assert "1 updated" in pull(week)


def test_a_token_that_expires_half_way(week, canvas, monkeypatch):
    def expiring(call, answer):
        reply = answer(call)
        canvas.token = "7~new" if call.method == "PUT" else canvas.token
        return reply

    canvas.meddle = expiring
    assert "does not accept the token" in push(week, "--yes", fails=True)
    monkeypatch.setenv("LMS_TOKEN", " 7~new\r\n")
    assert "2 sent, 1 up to date" in push(week, "--yes")


def test_the_token_is_not_stored_shown_or_given_to_the_file_store(week, canvas, caplog):
    caplog.set_level("DEBUG")
    canvas.hand_in(ZOE, {"again.ipynb": b"2"}, EARLY.replace(hour=11))
    said = pull(week) + push(week, "--yes")
    canvas.meddle = lambda call, answer: Reply(f"bad: {TOKEN}".encode(), 400)
    assert TOKEN not in caplog.text + said + pull(week, fails=True)
    assert {call.method for call in canvas.store.calls} == {"GET", "POST"}
    for content in [*read_tree(week).values(), *(call.raw for call in canvas.store.calls)]:
        assert TOKEN.encode() not in content


@pytest.mark.parametrize("header", ["Location", "Link"])
def test_the_api_is_not_followed_to_another_address(course, canvas, elsewhere, header):
    onward = f"{elsewhere.url}/api/v1/courses/7/assignments"
    replies = {
        "Location": Reply([], 307, {"Location": onward}),
        "Link": Reply([], 200, {"Link": f'<{onward}>; rel="next"'}),
    }
    canvas.meddle = lambda call, answer: replies[header]
    assert f"sends its callers on to {onward}" in pull(course, fails=True)
    assert not elsewhere.calls


def test_a_file_is_not_fetched_in_the_clear(course, canvas, monkeypatch):
    """The file store stands for a host that is not loopback."""
    monkeypatch.setattr(
        "staffroom.lms_api.session.is_loopback", lambda url: url.url.startswith(canvas.url)
    )
    canvas.hand_in(ADA, {"a.ipynb": b"1"}, EARLY)
    assert "which is not HTTPS" in pull(course, fails=True)
    assert not canvas.store.calls


def test_no_proxy_sees_a_loopback_site(course, canvas, elsewhere, monkeypatch):
    monkeypatch.setenv("http_proxy", elsewhere.url)
    monkeypatch.setenv("no_proxy", "")
    pull(course)
    assert not elsewhere.calls


def test_a_wrong_course_or_site_is_named(course, canvas):
    connect(course, canvas.url, number=70)
    assert "no such thing in course 70" in pull(course, fails=True)
    canvas.meddle = lambda call, answer: Reply(b"<html>Log in</html>")
    assert "does not answer as Canvas does" in pull(course, fails=True)
    connect(course, canvas.url, "moodle")
    assert "does not answer as Moodle does" in pull(course, fails=True)
