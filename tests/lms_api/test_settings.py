"""`[lms]` is checked before any connection is made."""

import pytest
from lms_api.week import connect

from staffroom.course.folder import Course
from staffroom.lms_api.settings import read_connection
from staffroom.model.errors import StaffroomError

SITE = "https://lms.example.edu"


@pytest.fixture
def read(course, monkeypatch):
    monkeypatch.chdir(course)
    return lambda: read_connection(Course.here())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://LMS.Example.edu:443/ ", SITE),
        (f"{SITE}:8443/moodle/", f"{SITE}:8443/moodle"),
        (f"{SITE}/courses/12/assignments/8?module_item_id=3", SITE),
        (f"{SITE}/moodle/course/view.php?lang=en&id=12#section-2", f"{SITE}/moodle"),
        ("http://localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_an_address_has_one_spelling(course, read, typed, meant):
    connect(course, typed, "Moodle", '"12"')
    assert (read().url, read().system, read().course) == (meant, "Moodle", 12)
    assert read().token not in repr(read())


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"url": "http://lms.example.edu"}, "with https://"),
        ({"url": "http://127.0.0.1.example.edu"}, "with https://"),
        ({"url": "lms.example.edu"}, "with https://"),
        ({"url": "https://me:secret@lms.example.edu"}, "and no more"),
        ({"url": f"{SITE}/courses/70"}, "is 7, but `url` is a page of course 70"),
        ({"url": f"{SITE}/mod/assign/view.php?id=7"}, "and no more"),
        ({"system": "blackboard"}, "staffroom collect"),
        ({"number": '"PCA101"'}, "the number in the address"),
        ({"more": 'token = "secret"'}, "take the token out"),
    ],
)
def test_a_wrong_setting_is_named(course, read, given, told):
    connect(course, **{"url": SITE} | given)
    with pytest.raises(StaffroomError, match=told) as raised:
        read()
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("token", ["", "Bearer secret", '"secret"', "sec\nret"])
def test_a_wrong_token_is_not_shown(course, read, monkeypatch, token):
    connect(course, SITE)
    monkeypatch.setenv("LMS_TOKEN", token)
    with pytest.raises(StaffroomError, match="LMS_TOKEN") as raised:
        read()
    assert "sec" not in str(raised.value)
