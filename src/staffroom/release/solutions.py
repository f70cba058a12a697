"""The worked notebook: the master, executed, without markers, hidden tests or mark schemes."""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError

from staffroom.analysis import pycode
from staffroom.course.files import write_tree
from staffroom.course.shared_data import MAX_LEVELS_UP
from staffroom.model import ipynb
from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.errors import Refused
from staffroom.model.limits import Limits
from staffroom.model.master import Cell, Master, Notebook
from staffroom.release.findings import Finding
from staffroom.release.folding import fold_metadata
from staffroom.release.markers import Markers

LESSON_CELL_SECONDS = 600
_TIMED_OUT = {"ename": "KeyboardInterrupt", "evalue": "", "traceback": []}
_LABEL = "**Model answer**"
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@dataclass(frozen=True)
class Worked:
    content: bytes
    findings: list[Finding]


class _ThisPython(KernelSpecManager):
    """Whatever kernel a notebook names, use the environment that staffroom runs in."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=command, language="python")


def _worked_text(cell: Cell, markers: Markers) -> str:
    if cell.role != "answer":
        return cell.released
    kept = markers.without(markers.without(cell.source, "mark scheme"), "hidden test")
    return "\n".join(text for _, text in markers.split(kept, "solution")).strip("\n")


def _worked_cells(notebook: Notebook) -> Iterator[Cell]:
    for cell in notebook.cells:
        if cell.role == "answer":
            label = f"label-{digest([cell.id])[:12]}"
            yield Cell(label, "markdown", "text", _LABEL, _LABEL, {})
        if not cell.hidden or pycode.statements(cell.released):
            yield replace(cell, metadata=fold_metadata(cell))


def _unexecuted(master: Master, notebook: Notebook, files: Files) -> Any:
    cells = list(_worked_cells(notebook))
    texts = [_worked_text(cell, Markers.of(master)) for cell in cells]
    node = nbformat.from_dict(ipynb.document(map(ipynb.with_text, cells, texts), notebook.metadata))
    code_and_data = {name: files[name] for name in files if name != "requirements.txt"}
    code = [cell.source for cell in _code(node.cells)]
    node.metadata.made_from = digest([*code, digest_tree(code_and_data), *master.executable])
    return node


def _code(cells: list[Any]) -> list[Any]:
    return [cell for cell in cells if cell["cell_type"] == "code"]


def _take_outputs(node: Any, path: Path) -> bool:
    """Those in `path`, if it was made from this code and these files. They vary between runs."""
    try:
        stored = json.loads(path.read_bytes())
        ran = _code(nbformat.v4.rwbase.rejoin_lines(nbformat.from_dict(stored)).cells)
        results = [(cell.outputs, cell.execution_count) for cell in ran]
        same = [cell.source for cell in ran] == [cell.source for cell in _code(node.cells)]
        if not same or stored["metadata"]["made_from"] != node.metadata.made_from:
            return False
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
    for cell, (outputs, count) in zip(_code(node.cells), results, strict=True):
        cell.outputs, cell.execution_count = outputs, count
    return True


def worked_notebooks(
    master: Master, files: Files, previous: Path | None, limits: Limits
) -> list[Worked]:
    """They are run, in turn in one folder, unless `previous` has the outputs of this very code."""
    nodes = {f"{n.name}.ipynb": _unexecuted(master, n, files) for n in master.notebooks}
    if not (previous and all(_take_outputs(node, previous / name) for name, node in nodes.items())):
        lesson = any(cell.judged for _, cell in master.scored())
        # This is wall time, so it must leave room for a busy machine.
        seconds = LESSON_CELL_SECONDS if lesson else 2 * limits.cell_seconds
        execute_in_turn(nodes, master, files, seconds)
    return [_worked(*pair) for pair in zip(nodes.values(), master.notebooks, strict=True)]


def execute_in_turn(nodes: dict[str, Any], master: Master, files: Files, seconds: float) -> None:
    """Run these notebooks, by file name, each in a real kernel and all in one folder."""
    with tempfile.TemporaryDirectory() as folder:
        inner = Path(folder, *["course"] * MAX_LEVELS_UP)  # shared data goes above the notebook
        inner.mkdir(parents=True)
        write_tree(inner, files, master.executable)
        for name, node in nodes.items():
            _execute(node, inner / name, Path(folder), math.ceil(seconds))
            (inner / name).write_bytes(ipynb.to_bytes(node))  # the next may `%run` it


def _worked(node: Any, notebook: Notebook) -> Worked:
    findings = list(_complaints(node, notebook))
    for cell in node.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(_WIDGET_VIEW, None)
    node.metadata.language_info = {"name": "python"}
    return Worked(ipynb.to_bytes(node, for_git=True), findings)


def _record_quiet_error(cell: Any, execute_reply: Any, **_: Any) -> None:
    """An exercise that is not attempted stops a cell without an error among its outputs."""
    reply = execute_reply["content"]
    if reply["status"] == "error" and all(out.output_type != "error" for out in cell.outputs):
        error = {key: reply[key] for key in ("ename", "evalue", "traceback")}
        cell.outputs.append(nbformat.v4.new_output("error", **error))


def _execute(node: Any, path: Path, folder: Path, seconds: int) -> None:
    """Run the notebook as if it stood at `path`. The kernel's sockets go in `folder`."""
    sockets = {"transport": "ipc", "ip": f"{folder}/.kernel"} if os.name == "posix" else {}
    client = NotebookClient(
        node,
        km=AsyncKernelManager(kernel_spec_manager=_ThisPython(), **sockets),
        timeout=seconds,
        interrupt_on_timeout=True,
        error_on_timeout=_TIMED_OUT,
        allow_errors=True,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        on_cell_executed=_record_quiet_error,
        resources={"metadata": {"path": str(path.parent)}},
    )
    # What an Output widget catches, as under `interact`, then stays in the cell. nbclient's
    # stand-in for that widget would hide it, and can miss the kernel's reply.
    client.widget_registry = {}
    environment = {k: v for k, v in os.environ.items() if k != "MPLBACKEND"}
    environment["LOWRANK_WORKED"] = "1"  # each widget then shows several positions
    warnings.filterwarnings("ignore", "Proactor event loop")  # ZeroMQ's on Windows, which copes
    try:
        client.execute(cleanup_kc=True, env=environment, stderr=subprocess.DEVNULL)
    except DeadKernelError as error:
        cause = str(error).splitlines()[0]
        raise Refused([f"{path.name} does not run to its end: {cause}"]) from error


def _complaints(node: Any, notebook: Notebook) -> Iterator[Finding]:
    names = {cell.id: cell.grade_id or cell.id for cell in notebook.cells}
    lesson = any(cell.judged for cell in notebook.cells)
    for cell in node.cells:
        for output in cell.get("outputs", ()):
            where = f"cell `{names[cell.id]}`: in the worked solution it"
            if output.get("ename") == _TIMED_OUT["ename"]:
                yield Finding("weak", f"{where} did not end, and was interrupted.")
            elif lesson and (output.output_type == "error" or output.get("name") == "stderr"):
                text = output.get("text") or f"{output.ename}: {output.evalue}"
                said = re.sub(r"\s+", " ", text).strip()[:300]
                yield Finding("weak", f"{where} says: {said}")
