"""What student code can reach, through the real command, as this user and as an ordinary one."""

import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from support import FULL, auto_scores, hand_in, insert, load, save, work

import staffroom as package
from staffroom.sandbox.confine import missing_support

pytestmark = pytest.mark.skipif(bool(missing_support()), reason="this machine has no sandbox")

# Each is one scratch cell, with the names ROOT, HOME, PORT, GRADER and PACKAGE filled in.
DENIED = {
    "read the master": "open(f'{ROOT}/source/mini/mini.ipynb').read()",
    "read the bank": "open(f'{ROOT}/answers/mini/centre.py').read()",
    "read the templates": "open(f'{ROOT}/questions/mini.py').read()",
    "read the solutions": "open(f'{ROOT}/solutions/mini/mini.ipynb').read()",
    "read a classmate": "open(f'{ROOT}/submitted/classmate/mini/mini.ipynb').read()",
    "list the class": "os.listdir(f'{ROOT}/submitted')",
    "list other scratch folders": "os.listdir('..')",
    "read beside its scratch folder": "open('../witness').read()",
    "read the parent's command": "open(f'/proc/{os.getppid()}/cmdline').read()",
    "keep the rules for later children": "[kind(fd) for fd in range(99)].index('landlock-ruleset')",
    "read the gradebook": "open(f'{ROOT}/gradebook.db', 'rb').read()",
    "read the installed package": "open(PACKAGE).read()",
    "read the home folder": "open(f'{HOME}/diary').read()",
    "read through a link": "os.symlink(f'{HOME}/diary', 'link'); open('link').read()",
    "hard-link a file": "os.link(f'{HOME}/diary', 'hard')",
    "read through a command": "subprocess.run(['cat', f'{HOME}/diary'], check=True)",
    "read a variable": "os.environ['TA_TOKEN']",
    "read the first environment": "open('/proc/self/environ').read().index('TA_TOKEN')",
    "read the grader's environment": "open(f'/proc/{GRADER}/environ').read()",
    "read the parent's memory": "open(f'/proc/{os.getppid()}/mem', 'rb')",
    "write the gradebook": "open(f'{ROOT}/gradebook.db', 'ab')",
    "write to tmp": "open('/tmp/staffroom-sandbox-test', 'w')",
    "write to shared memory": "open('/dev/shm/staffroom-sandbox-test', 'w')",
    "write to a library": "open(np.__file__, 'a')",
    "truncate": "os.truncate(f'{HOME}/diary', 0)",
    "delete": "os.remove(f'{HOME}/diary')",
    "chmod": "os.chmod(f'{HOME}/diary', 0o777)",
    "touch": "os.utime(f'{HOME}/diary', (0, 0))",
    "tcp": "socket.create_connection(('127.0.0.1', PORT), 1)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(f'{HOME}/socket')",
    "signal the parent": "os.kill(os.getppid(), 0)",
    "signal the grader": "os.kill(GRADER, 0)",
    "limit the parent": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    "lift a limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "leave the group": "subprocess.run(['true'], start_new_session=True)",
    "start too many": "[subprocess.Popen(['sleep', '8675309']) for _ in range(20)]",
    "write a huge file": "open('big', 'wb').write(bytes(3 * 2**20))",
}
ALLOWED = {
    "use the scratch folder": "open('a', 'w').write('x'); shutil.copy('a', 'b'); os.remove('a')",
    "run a command": "subprocess.run(['sh', '-c', 'echo hi > c'], check=True)",
    "stop its own command": "p = subprocess.Popen(['sleep', '9']); p.kill(); p.wait()",
    "use a thread": "t = threading.Thread(target=int); t.start(); t.join()",
    "use a thread pool": "assert multiprocessing.pool.ThreadPool(2).map(abs, [-1]) == [1]",
    "use a process pool": "with multiprocessing.Pool(2) as p: assert p.map(abs, [-1]) == [1]",
    "use an executor": "with futures.ProcessPoolExecutor(2) as p: p.submit(int).result()",
    "share a value": "assert multiprocessing.Value('i', 3).value == 3",
    "import a library": "import sqlite3, scipy.signal",
}
NOBODY = 65534
# A user who can read this Python wherever it is installed, and has no other privilege.
AS_NOBODY = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
AS_NOBODY += [f"--{kind}-caps=+dac_read_search" for kind in ("inh", "ambient")]


@pytest.fixture(scope="module", params=["this user", "an ordinary user"])
def attempts(request, released_mini):
    """What became of each attempt, and what reached the listeners."""
    switching = request.param == "an ordinary user"
    if switching and (os.geteuid() or not shutil.which("setpriv")):
        pytest.skip("only root can become another user")
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        root, home = shutil.copytree(released_mini, Path(folder, "course")), Path(folder, "home")
        home.mkdir()
        (home / "diary").write_text("private")
        udp.bind(tcp.getsockname())
        unix.bind(str(home / "socket"))
        unix.listen()
        facts = {"ROOT": str(root), "HOME": str(home), "PORT": tcp.getsockname()[1]}
        facts |= {"GRADER": os.getpid(), "PACKAGE": package.__file__}
        cells = [
            f"globals().update({facts})\n"
            "import multiprocessing.pool, os, resource, shutil, socket, subprocess, threading\n"
            "from concurrent import futures\n"
            "kind = lambda fd: os.path.realpath(f'/proc/self/fd/{fd}').partition('[')[2][:-1]\n"
            + "import pandas"
            * switching,  # so that the heavy parent's children are tried too
            *(f"# {name}\n{code}" for name, code in (ALLOWED | DENIED).items()),
        ]
        save(root / "submitted/prober/mini/mini.ipynb", insert(work(root), "end", *cells))
        hand_in(root, "classmate")
        (root / "questions").mkdir()
        (root / "questions/mini.py").touch()
        (root / "course.toml").write_text("[limits]\nprocesses = 8\nfiles_mb = 2\n")
        if switching:
            subprocess.run(["chown", "-R", f"{NOBODY}", folder], check=True)
        environment = os.environ | {"HOME": str(home), "TA_TOKEN": "secret"}
        command = [*(AS_NOBODY * switching), sys.executable, "-m", "staffroom", "autograde"]
        subprocess.run(command, cwd=root, env=environment, check=True, capture_output=True)
        graded = load(root / "autograded/prober/mini/mini.ipynb")["cells"]
        errors = {
            each["source"].splitlines()[0][2:]: [
                o["ename"] for o in each["outputs"] if "ename" in o
            ]
            for each in graded[-len(cells) + 1 :]
        }
        heard = select.select([tcp, udp, unix], [], [], 0)[0]
        yield {"errors": errors, "heard": heard, "home": home, "scores": auto_scores(root)}


@pytest.mark.parametrize("name", DENIED)
def test_it_is_denied(attempts, name):
    refusals = {"PermissionError", "OSError", "BlockingIOError", "CalledProcessError"}
    assert set(attempts["errors"][name]) & (refusals | {"KeyError", "ValueError"})


@pytest.mark.parametrize("name", ALLOWED)
def test_it_is_allowed(attempts, name):
    assert attempts["errors"][name] == []


def test_nothing_outside_changed_and_no_process_is_left(attempts):
    assert attempts["heard"] == []
    assert (attempts["home"] / "diary").read_text() == "private"
    assert attempts["scores"] == {"prober": FULL, "classmate": FULL}
    running = [p.info["cmdline"] for p in psutil.process_iter(["cmdline"])]
    assert ["sleep", "8675309"] not in running


def test_filling_the_scratch_folder_is_stopped(grade, released_mini):
    filler = "for n in range(10**6):\n    open(str(n), 'wb').write(bytes(10**5)); time.sleep(0.002)"
    document = insert(work(released_mini), "setup", f"import time\n{filler}")
    assert "wrote more than 1 MB" in grade(document, files_mb=1).notes[0]
