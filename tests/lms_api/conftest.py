import copy
import shutil
from contextlib import closing
from itertools import count

import pytest
from lms.week import PUPILS, TIMES, eight_points, grade
from lms_api.simulated_canvas import TOKEN, SimulatedCanvas
from lms_api.week import connect, pull

from staffroom.lms_api import session


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, which take no time."""
    taken = []
    monkeypatch.setenv("LMS_TOKEN", TOKEN)
    monkeypatch.setattr(session, "sleep", taken.append)
    return taken


@pytest.fixture
def canvas(course):
    with closing(SimulatedCanvas(PUPILS)) as site:
        connect(course, site.url)
        yield site


@pytest.fixture(scope="session")
def _graded_week(released_mini, tmp_path_factory):
    root = shutil.copytree(released_mini, tmp_path_factory.mktemp("pulled") / "course")
    with closing(SimulatedCanvas(PUPILS)) as site, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LMS_TOKEN", TOKEN)
        connect(root, site.url)
        for pupil, time in TIMES.items():
            site.hand_in(pupil, eight_points(root), time)
        pull(root)
    grade(root)
    return root, site


@pytest.fixture
def week(_graded_week, canvas, course):
    """`course`, pulled and graded. Ada has 6.4, being a day late; Zoë and Sam 8; Li is missing."""
    root, site = _graded_week
    shutil.copytree(root, course, dirs_exist_ok=True)
    connect(course, canvas.url)
    canvas.files, canvas.submissions = dict(site.files), copy.deepcopy(site.submissions)
    canvas._ids = count(max(site.files) + 1)
    return course
