"""The marking desk as a marker reaches it: its server, and a page's requests."""

import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def desk_server(root):
    """The process of `staffroom mark`, and the address that it printed."""
    command = [sys.executable, "-m", "staffroom", "mark", "mini", "--no-browser", "--port=0"]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server, next(line.strip() for line in server.stderr if "http://" in line)
        finally:
            server.kill()
