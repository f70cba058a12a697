"""What a student waits for: each worked notebook, cell by cell, in a real kernel."""

import subprocess
from datetime import datetime
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from benchmarks.measure import ENVIRONMENT, master_of
from staffroom.course.folder import Course

_PEAK_MEMORY = """
print(next(int(x.split()[1]) for x in open("/proc/self/status") if x.startswith("VmHWM")) / 1024)
"""
_MOVE_EVERY_CONTROL = """
import gc, statistics, time, ipywidgets
slowest = 0
for control in [w for w in gc.get_objects() if isinstance(w, ipywidgets.ValueWidget)]:
    if isinstance(control, ipywidgets.Checkbox | ipywidgets.ToggleButton):
        values = [not control.value, control.value] * 2
    elif hasattr(control, "options"):
        values = [v for v in control._options_values if v != control.value]
        values = values[:: max(len(values) // 5, 1)]
    else:
        continue
    times = []
    for value in values:
        began = time.perf_counter()
        control.value = value
        times.append(time.perf_counter() - began)
    slowest = max(slowest, statistics.median(times))
print(slowest)
"""


def _seconds(cell: Any) -> float:
    times = cell.metadata.execution
    began, ended = (times[f"iopub.status.{state}"] for state in ("busy", "idle"))
    return (datetime.fromisoformat(ended) - datetime.fromisoformat(began)).total_seconds()


def measure(released: Path, scratch: Path, seed: int) -> None:
    print(
        "\n| lesson | whole notebook | peak memory | set-up cell | slowest check | slowest redraw |"
    )
    print("| --- " * 6 + "|")
    for lesson in Course(released).sources():
        folder = Course(released).solutions(lesson)
        notebook = nbformat.read(folder / f"{lesson}.ipynb", 4)
        own = [cell for cell in notebook.cells if cell.cell_type == "code"]
        notebook.cells += map(nbformat.v4.new_code_cell, (_PEAK_MEMORY, _MOVE_EVERY_CONTROL))
        client = NotebookClient(notebook, resources={"metadata": {"path": folder}})
        client.execute(env=ENVIRONMENT, stderr=subprocess.DEVNULL)
        memory, redraw = (float(cell.outputs[-1].text) for cell in notebook.cells[-2:])
        tests = {cell.id for _, cell in master_of(released, lesson).scored() if cell.role == "test"}
        check = max(_seconds(cell) for cell in own if cell.id in tests)
        print(
            f"| {lesson} | {sum(map(_seconds, own)):.1f} s | {memory:.0f} MB "
            f"| {_seconds(own[0]):.2f} s | {check:.2f} s | {1000 * redraw:.0f} ms |"
        )
