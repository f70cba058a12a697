"""The marking desk on a large class, timed in Chromium from a key to the frame that it draws."""

import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Page

from benchmarks.measure import ENVIRONMENT, SIZES, lesson_or_last, master_of, seconds, with_class
from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook import releases, store
from staffroom.gradebook.record import Recorder
from staffroom.gradebook.recorded import recorded
from staffroom.model.digests import digest
from staffroom.model.result import Glance, GradedNotebook, Result
from tests.browser import chromium
from tools.written import written_answer

ANSWERS = 100

# Resolves with the milliseconds from the next key to the frame after `id` changes.
_STOPWATCH = """id => { window.timed = new Promise(done => addEventListener("keydown", key => {
    const watch = new MutationObserver(() => {
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - key.timeStamp)));
    });
    watch.observe(document.getElementById(id), {childList: true});
}, {once: true, capture: true})); }"""


def large_class(released: Path, root: Path, lesson: str, size: int, seed: int) -> Path:
    """One submission is graded. Its result is recorded for the rest, with their own writing."""
    course, rng = Course(with_class(released, root, lesson, 1, seed)), random.Random(seed)
    seconds(root, "staffroom", "autograde", lesson)
    master, (first,) = master_of(root, lesson), course.submitters(lesson)
    (notebook,) = master.notebooks
    file, written = f"{notebook.name}.ipynb", [c for c in notebook.with_role("answer") if c.points]
    graded = json.loads((course.autograded(first, lesson) / file).read_bytes())
    with store.connect(course) as db, store.transaction(db):
        rules, recorder = releases.rules(db, master, course.limits), Recorder(db, master)
        known = recorded(db, lesson)[first]
        outcomes = {cell: outcome for (_, cell), outcome in known.outcomes.items()}
        answers = {cell: answer for (_, cell), answer in known.answers.items()}
        for student in (f"copy{number:04}" for number in range(1, size)):
            for cell in written:
                text = written_answer(master, cell, rng.random() < 0.7, rng)
                next(c for c in graded["cells"] if c["id"] == cell.id)["source"] = text
                answers[cell.grade_id] = digest([text])[:16]
            write_tree(course.submitted(student, lesson), {file: json.dumps(graded).encode()})
            submission = read_submission(course.submitted(student, lesson), course.limits)
            graded["metadata"]["staffroom"]["key"] = rules.key(submission)
            content = json.dumps(graded).encode()
            write_tree(course.autograded(student, lesson), {file: content})
            result = Result({notebook.name: GradedNotebook(content, outcomes, answers)})
            recorder.record(student, rules, submission, result, Glance("", [], []))
    return root


def _press(page: Page, key: str, changes: str) -> float:
    page.evaluate(_STOPWATCH, changes)
    page.keyboard.press(key)
    return float(page.evaluate("window.timed"))


def _spread(times: list[float]) -> str:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median:.0f} ms, 95% within {slow:.0f} ms, slowest {max(times):.0f} ms"


@contextmanager
def _open_desk(root: Path, lesson: str) -> Iterator[tuple[Page, str, float]]:
    """A browser's page, the desk's address, and the seconds that it took to listen."""
    command = [sys.executable, "-m", "staffroom", "mark", lesson, "--no-browser", "--port=0"]
    with chromium(1366, 768) as (page, _):
        page.context.unroute_all()  # watching requests would slow each one
        page.add_init_script("localStorage.setItem('marker', 'A simulated marker')")
        began = time.perf_counter()
        with subprocess.Popen(
            command, cwd=root, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                address = next(line.strip() for line in server.stderr or () if "http://" in line)
                yield page, address, time.perf_counter() - began
            finally:
                server.terminate()


def _load(page: Page, address: str) -> str:
    began = time.perf_counter()
    response = page.goto(address)
    assert response and response.ok, address
    return f"{time.perf_counter() - began:.1f} s"


def pages(root: Path, lesson: str) -> Iterator[tuple[str, str]]:
    """How long each of the desk's lists takes to load."""
    with _open_desk(root, lesson) as (page, address, started):
        yield "`mark`, until it listens", f"{started:.1f} s"
        yield "desk: the questions", _load(page, address)
        home = page.url.partition("?")[0]
        review = urljoin(home, page.get_by_role("link", name="Review").first.get_attribute("href"))
        yield "desk: a question's answers", _load(page, review)
        yield "desk: its blanks", _load(page, review.replace("/review?", "/blanks?"))
        yield "desk: held work", _load(page, review.replace("/review?", "/held?"))
        yield "desk: all assignments", _load(page, home)


def time_desk(root: Path, lesson: str, size: int) -> None:
    with _open_desk(root, lesson) as (page, address, _):
        page.goto(address)
        listed = time.perf_counter()
        page.locator("a.primary").first.click()
        page.wait_for_selector("#whose")
        opened = time.perf_counter()
        pairs = [
            (_press(page, "1", "standing"), _press(page, "Enter", "written"))
            for _ in range(min(ANSWERS, size - 1))
        ]
    print(f"\n| the desk, {size:,} students on {lesson} | measured |\n| --- | --- |")
    print(f"| a question's first answer | {opened - listed:.1f} s |")
    print(f"| an item's key until it is saved | {_spread([saved for saved, _ in pairs])} |")
    print(f"| Enter until the next answer | {_spread([shown for _, shown in pairs])} |")


def measure(released: Path, scratch: Path, seed: int) -> None:
    lesson = lesson_or_last(released, "02")
    for size in SIZES:
        time_desk(large_class(released, scratch / "desk", lesson, size, seed), lesson, size)
        shutil.rmtree(scratch / "desk")
