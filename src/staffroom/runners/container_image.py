"""Find Docker or Podman, and build the image that grades in it."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.model.digests import digest_tree
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report
from staffroom.runners.portable import installed_versions, package_files, requirements

ENGINES = ("podman", "docker")
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_SITE = f"/opt/grader/lib/python{_PYTHON}/site-packages"

# The folders that anyone may write to are closed, or two submissions could meet there.
_RECIPE = f"""\
FROM python:{_PYTHON}-slim
ENV PATH=/opt/grader/bin:/usr/local/bin:/usr/bin:/bin
COPY requirements.txt versions.txt /opt/
RUN python3 -m venv /opt/grader \\
 && /opt/grader/bin/pip install --no-cache-dir -r /opt/requirements.txt -c /opt/versions.txt \\
 && MPLCONFIGDIR=/root/.cache/staffroom/matplotlib python -c "import matplotlib.pyplot"
COPY packages {_SITE}
RUN python -m compileall -q {_SITE}/lowrank {_SITE}/staffroom \\
 && chmod -R a+rX,go-w {_SITE}/lowrank {_SITE}/staffroom
CMD chmod go=x /tmp /var/tmp /run/lock /dev/shm /dev/mqueue 2>/dev/null; \\
    exec python -P -m staffroom.runners.container_worker
"""


def _succeeds(*command: str) -> bool:
    return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode


def running_engine(why_needed: str) -> str:
    installed = [path for name in ENGINES if (path := shutil.which(name))]
    for engine in installed:
        if _succeeds(engine, "info"):
            return engine
    remedy = "Install Docker Desktop or Podman, and run this again"
    if installed:
        name = Path(installed[0]).stem
        remedy = f"{name} is installed, but `{name} info` fails. Start it, and run this again"
    raise StaffroomError(
        f"Students' code needs a container: {why_needed}. {remedy}. Or send the work to a Linux "
        "machine with `--scheduler`, or pass `--no-sandbox` to run it with all your own access to "
        "files and the network."
    )


def ensure_image(engine: str, course: Course, masters: Sequence[Master], report: Report) -> str:
    """The image's name, which follows from all that is in it. It holds no master."""
    required = requirements(course, masters)
    files = {
        "Dockerfile": _RECIPE.encode(),
        "requirements.txt": required,
        "versions.txt": installed_versions(required),
        **package_files(),
    }
    image = f"localhost/staffroom-grader:{digest_tree(files)[:16]}"
    if _succeeds(engine, "image", "inspect", image):
        return image
    report(Notice("Building the grading image. This needs the network, and a few minutes, once."))
    with tempfile.TemporaryDirectory() as folder:
        write_tree(Path(folder), files)
        built = subprocess.run(
            [engine, "build", "--tag", image, folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
    if built.returncode:
        ending = "\n".join(built.stdout.strip().splitlines()[-8:])
        raise StaffroomError(
            f"The grading image could not be built, so nothing was graded. It ended:\n{ending}\n"
            "Check the network and any requirements.txt of the course, then run this again."
        )
    return image
