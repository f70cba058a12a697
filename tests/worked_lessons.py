"""Run a master with its own solutions, to test the numbers that it quotes."""

import json
from types import SimpleNamespace
from unittest import mock

import matplotlib
from support import REPOSITORY

from lowrank import plots, widgets


def worked(name):
    """What the lesson's cells leave behind, without its checks and pictures, and its prose."""
    cells = json.loads((REPOSITORY / "source" / name / f"{name}.ipynb").read_bytes())["cells"]
    variables = {"prose": "".join("".join(c["source"]) for c in cells if c["cell_type"] != "code")}
    with (
        matplotlib.rc_context(),
        mock.patch.object(plots, "show"),
        mock.patch.object(widgets, "explore"),
    ):
        for cell in cells:
            is_check = cell["metadata"].get("nbgrader", {}).get("grade")
            if cell["cell_type"] == "code" and not is_check and cell["id"] != "show-progress":
                exec("".join(cell["source"]), variables)
    return SimpleNamespace(**variables)
