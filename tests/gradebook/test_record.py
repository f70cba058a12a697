"""The gradebook under resubmissions, regrades, kills and rivals."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest
from support import (
    FULL,
    NOTHING,
    RIGHT,
    WRONG,
    auto_scores,
    cell,
    find,
    hand_in,
    insert,
    mark,
    mini_master,
    query,
    remove,
    save,
    staffroom,
    state,
)

from staffroom.course.files import read_tree

AUTOGRADE = [sys.executable, "-m", "staffroom", "autograde"]
MANUAL = """SELECT c.name, manual_score, needs_manual_grade FROM grade g
    JOIN base_cell c ON c.id = g.cell_id WHERE manual_score IS NOT NULL ORDER BY 1"""


def a_class(root, size):
    for number in range(size):
        hand_in(root, f"s{number:03}", WRONG if number % 3 else RIGHT)


def test_a_resubmission_is_regraded_and_marks_on_changed_answers_are_flagged(course):
    hand_in(course, "ada", WRONG)
    staffroom(course, "autograde")
    mark(course, "ada", "why", 1)
    mark(course, "ada", "pick-hidden", 0.5)
    query(course, "UPDATE comment SET manual_comment = 'Nice try'")
    assert "1 unchanged" in staffroom(course, "autograde")

    hand_in(course, "ada", RIGHT | {"pick": WRONG["pick"]})
    output = staffroom(course, "autograde")
    assert auto_scores(course) == {"ada": FULL | {"pick-hidden": 0}}
    assert "score changed from 1.5 to 7.5" in output
    assert "the answer changed after it was marked: why" in output
    assert query(course, MANUAL) == [("pick-hidden", 0.5, 0), ("why", 1, 1)]
    assert query(course, "SELECT DISTINCT manual_comment FROM comment") == [("Nice try",)]


def test_an_unreadable_resubmission_is_held_and_the_graded_copy_kept(course):
    path = hand_in(course, "ada")
    hand_in(course, "bob")
    staffroom(course, "autograde")
    copies = read_tree(course / "autograded")
    path.write_bytes(path.read_bytes()[:500])
    assert "ada: held: `mini.ipynb` is cut off" in staffroom(course, "autograde")
    assert "ada: held" in staffroom(course, "autograde")
    assert read_tree(course / "autograded") == copies
    assert "held" in staffroom(course, "status")


def test_release_then_autograde_is_a_whole_regrade(course):
    hand_in(course, "ada")
    hand_in(course, "bob", WRONG)
    staffroom(course, "autograde")
    for name, score in [("why", 2), ("centre-hidden", 1), ("pick-hidden", 0.5)]:
        mark(course, "ada", name, score)
    master = remove(mini_master(), "pick-hidden")
    find(master, "centre-hidden")["metadata"]["nbgrader"]["points"] = 4
    added = "@check\ndef test_more(total):\n    expect.close(total(np.ones((2, 2))), 4, 'it')"
    save(
        course / "source/mini/mini.ipynb",
        insert(master, "total-hidden", cell(added, name="more", points=1)),
    )
    assert "`pick-hidden` is gone" in staffroom(course, "release")
    output = staffroom(course, "autograde")

    assert "ada: score changed from 7.5 to 8" in output
    assert "bob: score changed from 0 to 1" in output
    assert (
        "an override hides a new score: centre-hidden (marked 1, automatic score now 4)" in output
    )
    assert query(course, MANUAL) == [("centre-hidden", 1, 1), ("why", 2, 0)]
    with closing(sqlite3.connect(min((course / "backups").iterdir()))) as backup:
        assert len(backup.execute(MANUAL).fetchall()) == 3

    save(course / "source/mini/mini.ipynb", mini_master())
    staffroom(course, "release")
    staffroom(course, "autograde")
    assert ("pick-hidden", 0.5, 0) in query(course, MANUAL)
    assert auto_scores(course) == {"ada": FULL, "bob": NOTHING}


@pytest.mark.parametrize("new_points", [1.5, 4])
def test_marks_but_zeros_wait_when_their_questions_points_change(course, new_points):
    given = {"ada": 2, "bob": 1, "cy": 0}
    for student in given:
        hand_in(course, student)
    staffroom(course, "autograde")
    for student, score in given.items():
        mark(course, student, "why", score)
    master = mini_master()
    find(master, "why")["metadata"]["nbgrader"]["points"] = new_points
    save(course / "source/mini/mini.ipynb", master)
    assert "`why` changed, so its manual marks (2) wait" in staffroom(course, "release")
    staffroom(course, "autograde")
    assert sorted(query(course, MANUAL)) == [("why", 0, 0), ("why", 1, 1), ("why", 2, 1)]
    assert "1 graded, 2 waiting" in staffroom(course, "status")


def test_nothing_is_graded_where_the_solution_itself_fails(course):
    master, hungry = mini_master(), "bytearray(10**8)\n    return"
    find(master, "total")["source"] = find(master, "total")["source"].replace("return", hungry)
    save(course / "source/mini/mini.ipynb", master)
    staffroom(course, "release")
    hand_in(course, "ada")
    (course / "course.toml").write_text("[limits]\nmemory_mb = 80")
    assert "own solution does not earn full marks" in staffroom(course, "autograde", fails=True)
    assert auto_scores(course) == {}


def test_two_graders_and_a_locked_database_end_as_one_run_does(course, tmp_path):
    a_class(course, 6)
    undisturbed = shutil.copytree(course, tmp_path / "undisturbed")
    staffroom(undisturbed, "autograde")
    with closing(sqlite3.connect(course / "gradebook.db", isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        graders = [subprocess.Popen(AUTOGRADE, cwd=course) for _ in range(2)]
        time.sleep(7)  # longer than SQLite's own patience
    assert [grader.wait() for grader in graders] == [0, 0]
    assert state(course) == state(undisturbed)


def test_a_full_disk_is_named_and_a_rerun_finishes(course, tmp_path):
    a_class(course, 30)
    undisturbed = shutil.copytree(course, tmp_path / "undisturbed")
    staffroom(undisturbed, "autograde")
    room = (course / "gradebook.db").stat().st_size + 2**14

    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    assert "space" in staffroom(course, "autograde", fails=True, preexec_fn=cap_files)
    assert len(auto_scores(course)) < 30
    staffroom(course, "autograde")
    assert state(course) == state(undisturbed)


def survive_kills(course, tmp_path, kills):
    size, rng = 12 * kills, random.Random(0)
    a_class(course, size)
    staffroom(course, "autograde", "--student=s001")
    mark(course, "s001", "why", 1.5)
    undisturbed = shutil.copytree(course, tmp_path / "undisturbed")
    staffroom(undisturbed, "autograde")
    expected, landed, started = auto_scores(undisturbed), 0, []
    while landed < kills:
        done = len(auto_scores(course))
        assert done < size, "the class ran out before the kills did"
        grader = subprocess.Popen(
            AUTOGRADE, cwd=course, start_new_session=True, stderr=subprocess.PIPE
        )
        # One kill in five lands during start-up, the rest while results are being written.
        while landed % 5 and grader.poll() is None and len(auto_scores(course)) == done:
            time.sleep(0.005)
        time.sleep(rng.uniform(0, 0.04 if landed % 5 else 0.8))
        family = psutil.Process(grader.pid).children(recursive=True)
        started += family
        how = rng.choice(["grader", "group", "everything", "ctrl-c"])
        os.killpg(grader.pid, signal.SIGINT) if how == "ctrl-c" else grader.kill()
        for process in family if how in ("group", "everything") else ():
            with suppress(psutil.Error, ProcessLookupError):
                if how == "everything" or os.getpgid(process.pid) == grader.pid:
                    process.kill()
        grader.communicate()
        landed += 1
        for student, scores in auto_scores(course).items():
            assert scores == expected[student]
            assert (course / "autograded" / student / "mini/mini.ipynb").exists()
    staffroom(course, "autograde")
    assert state(course) == state(undisturbed)
    alive = psutil.wait_procs(started, timeout=2)[1]
    assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []


def test_a_few_kills_lose_nothing(course, tmp_path):
    survive_kills(course, tmp_path, 5)


@pytest.mark.slow
def test_thirty_kills_lose_nothing(course, tmp_path):
    survive_kills(course, tmp_path, 30)
