"""A download of other work is refused."""

import json

from lms.simulated import collect, notebooks, upload
from lms.week import PUPILS, TIMES, worksheet
from support import cell, notebook, query, state, work

STORED_MASTER = "SELECT master FROM staffroom_master WHERE assignment = ?"


def test_another_lessons_download_changes_nothing(moodle_week):
    other = notebook([cell("import numpy", name="setup", locked=True)])
    other["cells"] += [cell("1", name=name, answer=True) for name in ("rank", "norm", "trace")]
    before, uploads = (
        state(moodle_week),
        [upload("Moodle", p, {"mini.ipynb": other}) for p in PUPILS],
    )
    assert "not of mini" in collect(moodle_week, *uploads, roster=worksheet(TIMES), fails=True)
    assert state(moodle_week) == before
    assert not (moodle_week / "attempts").exists()


def test_a_download_is_told_from_a_near_copys_by_its_notebooks(two_weeks):
    for name, title in [("next", "# Next lesson"), ("mini", "# Mini lesson")]:
        master = json.loads(query(two_weeks, STORED_MASTER, name)[0][0])
        master["notebooks"][0]["cells"][0]["released"] = title
        change = "UPDATE staffroom_master SET master = ? WHERE assignment = ?"
        query(two_weeks, change, json.dumps(master), name)
    download = {"ada/work.ipynb": work(two_weeks, {"title": "# Next lesson"})}
    assert "notebooks of next" in collect(two_weeks, download, fails=True)
    assert "1 new" in collect(two_weeks, download, assignment="next")


def test_a_download_of_essays_displaces_nothing(canvas_week):
    before = notebooks(canvas_week)
    essays = {"lovelaceada_101_9001_essay.pdf": "a", "smithsam_103_9002_essay.docx": "b"}
    assert "other files than notebooks" in collect(canvas_week, essays, fails=True)
    assert notebooks(canvas_week) == before
