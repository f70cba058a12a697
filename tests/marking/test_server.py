"""What the token of `staffroom mark` opens."""

from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from desk_support import desk_server

from staffroom.marking.desk.handlers import _course_of


def test_the_token_opens_the_desk_and_no_file_of_the_course(graded):
    with desk_server(graded) as (_, address):
        parts = urlsplit(address)

        def status(path):
            try:
                return urlopen(f"http://{parts.netloc}{path}?{parts.query}").status
            except HTTPError as error:
                return error.code

        assert status("/desk") == status("/") == 200
        files = ["gradebook.db", "course.toml", "source/mini/mini.ipynb"]
        ways = ["files", "view", "api/contents", "static", "custom", "desk", "desk/../files"]
        paths = [f"/{way}/{file}" for way in ways for file in files]
        for path in [*paths, "/api", "/api/kernels", "/metrics"]:
            assert status(path) == 404, path


def test_a_hub_starts_the_server_outside_the_course_that_it_serves(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert _course_of(SimpleNamespace(root_dir=str(course))).root == course
    monkeypatch.chdir(course)
    assert _course_of(SimpleNamespace(root_dir=str(tmp_path))).root == course
