"""nbgrader's exchange, between the course and a student who has none of its files."""

import os
from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest
from support import query, run, save, staffroom, work


@pytest.mark.slow
def test_work_goes_out_and_back_and_lowrank_only_goes_out(course, tmp_path):
    site, home, exchange = (tmp_path / name for name in ("site", "home", "exchange"))
    for folder in (site, home, exchange):
        folder.mkdir()
    (site / "nbgrader_config.py").write_text(
        f"c.Exchange.root = {str(exchange)!r}\nc.CourseDirectory.course_id = 'lowrank'\n"
        "c.Exchange.timezone = 'Asia/Kolkata'\n"  # its IST is Israel's and Ireland's too
    )
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(site), "JUPYTER_DATA_DIR": str(home)}

    def nbgrader(folder, *arguments):
        run(folder, "nbgrader", *arguments, env=environment)

    nbgrader(course, "release_assignment", "mini")
    (home / "nbgrader_config.py").write_bytes(
        (files("staffroom") / "exchange_config.py").read_bytes()
    )
    nbgrader(home, "fetch_assignment", "mini")
    assert (home / "mini/lowrank/__init__.py").exists()
    (home / "mini/mini.ipynb").unlink()
    save(home / "mini/my work.ipynb", work(course))
    nbgrader(home, "submit", "mini", "--student=ada")
    (sent,) = (exchange / "lowrank/inbound").iterdir()
    assert set(os.listdir(home / "mini")) - set(os.listdir(sent)) == {"lowrank"}

    (sent / "lowrank").mkdir()  # as from an account without that configuration
    nbgrader(course, "collect", "mini")
    assert not (course / "submitted/ada/mini/lowrank").exists()
    nbgrader(course, "autograde", "mini")
    ((time,),) = query(course, "SELECT timestamp FROM submitted_assignment")
    age = datetime.now(UTC) - datetime.fromisoformat(time).replace(tzinfo=UTC)
    assert timedelta() < age < timedelta(hours=1)
    staffroom(course, "feedback", env=environment)
    nbgrader(course, "release_feedback", "mini")
    nbgrader(home, "fetch_feedback", "mini", "--student=ada")
    (page,) = home.glob("mini/feedback/*/my work.html")
    assert page.read_bytes() == (course / "feedback/ada/mini/mini.html").read_bytes()
