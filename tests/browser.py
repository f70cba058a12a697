"""A real Chromium, and a JupyterLab of the test's own on loopback."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def chromium(width=1100, height=900):
    """A page, and the list of addresses off this machine that it asked for and was refused."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need `chromium` on PATH."
    refused = []

    def outside(url):
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"

    def refuse(route):
        refused.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        try:
            context = browser.new_context(viewport={"width": width, "height": height})
            context.set_default_timeout(120_000)
            context.route(outside, refuse)
            yield context.new_page(), refused
        finally:
            browser.close()


@dataclass(frozen=True)
class Server:
    url: str
    token: str

    def open(self, page, path):
        """Log in, and go to a page such as `lab/tree/a.ipynb`."""
        page.request.get(f"{self.url}lab?token={self.token}")
        return page.goto(self.url + path.lstrip("/"))


@contextmanager
def jupyter_lab(root, python=sys.executable):
    """Serve a folder from the environment of `python`, with none of the user's own settings."""
    with tempfile.TemporaryDirectory() as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(home / name) for name in folders}
        environment["PATH"] = os.pathsep.join([str(Path(python).parent), *os.get_exec_path()])
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            f"--IdentityProvider.token={token}",
            "--LabApp.extension_manager=readonly",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with (home / "log").open("w") as log:
            command = [python, "-m", "jupyterlab", *options]
            process = subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
        try:
            yield Server(_address(process, home), token)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()
            process.wait()


def _address(process, home):
    """Wait for the file in which the server says where it listens."""
    for _ in range(1800):
        with suppress(StopIteration, ValueError):
            return json.loads(next(home.glob("*/jpserver-*.json")).read_text())["url"]
        if process.poll() is not None:
            break
        time.sleep(0.1)
    raise AssertionError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
