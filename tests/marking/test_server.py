"""What the token of `staffroom mark` opens."""

from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from desk_support import desk_server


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
