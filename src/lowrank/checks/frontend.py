"""What the checks ask of the program that shows the notebook: Jupyter, Colab or VS Code."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

_PATIENCE = 10  # seconds to wait for an answer


def kernel_shell() -> Any:
    """The IPython shell of this kernel, or None if this process is not one."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def is_grading() -> bool:
    """Whether a grader runs this notebook, with no student watching. nbgrader sets this too."""
    return "NBGRADER_EXECUTION" in os.environ


def colab_notebook() -> Any:
    """On Colab, which keeps no file beside the kernel, the open notebook's JSON. Otherwise None."""
    if kernel_shell() and "google.colab" in sys.modules:
        with suppress(Exception):  # the request is private to Colab, and may change
            from google.colab import _message

            return _message.blocking_request("get_ipynb", timeout_sec=_PATIENCE)["ipynb"]
    return None


def notebook_path() -> Path | None:
    """The file of the notebook that this kernel serves now, if that can be told.

    Jupyter's server is asked, because the name that it gives a new kernel outlives Save As.
    """
    shell = kernel_shell()
    if shell is None:
        return None
    if in_vs_code := shell.user_ns.get("__vsc_ipynb_file__"):
        return Path(in_vs_code)
    connection = Path(shell.config.IPKernelApp.get("connection_file", ""))
    parent = connection.parent / f"jpserver-{os.getppid()}.json"
    # On Windows a launcher stands between the server and its kernels.
    for server in [parent] if parent.exists() else connection.parent.glob("jpserver-*.json"):
        with suppress(OSError, ValueError, LookupError):
            [path] = _notebooks_served(server, connection.stem.removeprefix("kernel-"))
            return path
    return None


def _notebooks_served(server_file: Path, kernel_id: str) -> list[Path]:
    from urllib.request import ProxyHandler, Request, build_opener

    server = json.loads(server_file.read_bytes())
    token = {"Authorization": f"token {server['token']}"}
    request = Request(f"{server['url']}api/sessions", headers=token)
    with build_opener(ProxyHandler({})).open(request, timeout=_PATIENCE) as reply:
        return [
            Path(server["root_dir"], session["path"])
            for session in json.load(reply)
            if session["type"] == "notebook" and session["kernel"]["id"] == kernel_id
        ]
