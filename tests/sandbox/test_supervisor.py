"""How a child's time is counted."""

from types import SimpleNamespace

import psutil
from support import RIGHT, work

from staffroom.sandbox import supervisor


def test_sleep_counts_where_every_process_is_called_running(grade, released_mini, monkeypatch):
    monkeypatch.setattr(supervisor, "psutil", SimpleNamespace(**vars(psutil) | {"WINDOWS": True}))
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    sleeper = "def total(X):\n    __import__('time').sleep(600)"
    result = grade(work(released_mini, RIGHT | {"total": sleeper}), check_seconds=0.5)
    (graded,) = result.notebooks.values()
    assert "ran for more than" in graded.outcomes["total-visible"].message
