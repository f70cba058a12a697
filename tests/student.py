"""A student at a notebook, with a real kernel behind it."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec
from support import cell, find, load, save


@dataclass
class Shown:
    """What one run of a cell left on the page."""

    outputs: list
    stopped: bool

    @property
    def text(self):
        """Everything but pictures, tracebacks included."""
        texts = (o.get("text") or "\n".join(o.get("traceback", ())) for o in self.outputs)
        return "".join(texts).strip()

    @property
    def drew(self):
        return any("image/png" in output.get("data", {}) for output in self.outputs)


class Student:
    """The open notebook is `document`, and only `save` writes it to `path`."""

    def __init__(self, path, *, sends_cell_ids=True):
        self.path, self.document, self.sends_cell_ids = path, load(path), sends_cell_ids
        self._start()

    def _start(self):
        self._manager = KernelManager()
        command = [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]
        self._manager._kernel_spec = KernelSpec(argv=command)
        environment = {k: v for k, v in os.environ.items() if k != "MPLBACKEND"}
        environment["IPYTHONDIR"] = str(self.path.parent.parent / "ipython")
        self._manager.start_kernel(cwd=self.path.parent, env=environment, stderr=subprocess.DEVNULL)
        self._client = self._manager.client()
        self._client.start_channels()
        self._client.wait_for_ready(timeout=300)
        self.execute(f"__vsc_ipynb_file__ = {str(self.path)!r}")  # as VS Code names the open file

    def close(self):
        self._client.stop_channels()
        self._manager.shutdown_kernel(now=True)

    def restart(self):
        self.close()
        self._start()

    def execute(self, source, cell_id=None):
        """Run code that is in no cell of the notebook."""
        metadata = {"cellId": cell_id} if cell_id and self.sends_cell_ids else {}
        content = {"code": source, "silent": False, "allow_stdin": False, "stop_on_error": False}
        request = self._client.session.msg("execute_request", content, metadata=metadata)
        self._client.shell_channel.send(request)
        outputs = []
        while True:
            message = self._client.get_iopub_msg(timeout=600)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            if kind in ("stream", "error", "display_data", "execute_result"):
                outputs.append({"output_type": kind, **content})
            elif content.get("execution_state") == "idle":
                break
        while (reply := self._client.get_shell_msg(timeout=600))["msg_type"] != "execute_reply":
            pass
        return Shown(outputs, reply["content"]["status"] != "ok")

    def value(self, expression):
        return json.loads(self.execute(f"print(__import__('json').dumps({expression}))").text)

    @property
    def code_ids(self):
        return [each["id"] for each in self.document["cells"] if each["cell_type"] == "code"]

    def type(self, cell_id, source):
        find(self.document, cell_id)["source"] = source

    def add(self, cell_id, source, below):
        cells = self.document["cells"]
        cells.insert(cells.index(find(self.document, below)) + 1, cell(source, name=cell_id))

    def delete(self, cell_id):
        self.document["cells"].remove(find(self.document, cell_id))

    def run(self, cell_id, source=None):
        if source is not None:
            self.type(cell_id, source)
        found = find(self.document, cell_id)
        shown = self.execute(found["source"], cell_id)
        found["outputs"] = [each for each in shown.outputs if each["output_type"] == "stream"]
        return shown

    def run_all(self):
        return {cell_id: self.run(cell_id) for cell_id in self.code_ids}

    def save(self):
        save(self.path, self.document)

    def hand_in(self):
        return self.execute("import lowrank.checks; lowrank.checks.hand_in()").text
