"""Fresh Python environments, outside the checkout."""

import os
import subprocess
import sys

# Nothing of the environment that runs the tests may be on the path of another.
CLEAN = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
CLEAN["PATH"] = os.defpath


def call(*command, cwd=None, **variables):
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=CLEAN | variables, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-5000:]
    return done.stdout


def new_environment(folder, *requirements):
    """Its Python."""
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin/python", "-m", "pip", "install", "--quiet", *requirements)
    return folder / "bin/python"
