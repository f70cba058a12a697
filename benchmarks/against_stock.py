"""Autograde and feedback, side by side with stock nbgrader on the same submissions."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean, mean

from benchmarks.measure import cell_scores, seconds, stock_course, with_class
from staffroom.course.folder import Course
from staffroom.runners.local import usable_cores
from staffroom.sandbox.launcher import ONE_THREAD

CLASS = 100
SAMPLE = 6  # the first six: one right, three partly right, one wrong and one blank


def _for_the_class(sample_seconds: float, start_up: float) -> float:
    """Stock's time for the whole class. Its start-up is paid once, not scaled."""
    return start_up + (sample_seconds - start_up) * CLASS / SAMPLE


def _require_same_scores(ours: Path, stock: list[Path]) -> int:
    expected = cell_scores(ours)
    found = {cell: score for root in stock for cell, score in cell_scores(root).items()}
    if len(found) * CLASS != len(expected) * SAMPLE:
        sys.exit("Stock nbgrader scored a different number of cells.")
    if differing := [cell for cell, score in found.items() if expected[cell] != score]:
        sys.exit(f"The scores differ from stock nbgrader's in {differing}.")
    return len(found)


def _skip_demo_cells(root: Path) -> None:
    for path in root.glob("submitted/*/*/*.ipynb"):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if "demo" in cell["metadata"].get("tags", ()):
                cell["metadata"]["tags"].append("skip-execution")
        path.write_text(json.dumps(notebook))


def _stock_at_its_best(ours: Path, scratch: Path, lesson: str, sample: list[str]) -> float:
    cores = min(usable_cores(), SAMPLE)
    roots = [
        stock_course(ours, scratch / f"best{i}", lesson, sample[i::cores]) for i in range(cores)
    ]
    for root in roots:
        _skip_demo_cells(root)

    def side_by_side() -> float:
        with ThreadPoolExecutor(cores) as pool:
            command = ("nbgrader", "autograde", lesson)
            return mean(pool.map(lambda root: seconds(root, *command, **ONE_THREAD), roots))

    elapsed = side_by_side()
    _require_same_scores(ours, roots)
    return _for_the_class(elapsed, start_up=side_by_side())


def compare(released: Path, scratch: Path, seed: int) -> None:
    print(
        f"\n| lesson, {CLASS} students | staffroom | stock | ratio "
        "| stock at its best | ratio | feedback | stock | ratio |"
    )
    print("| --- " * 9 + "|")
    ratios, cells = [], 0
    for lesson in Course(released).sources():
        ours = with_class(released, scratch / lesson / "ours", lesson, CLASS, seed)
        sample = Course(ours).submitters(lesson)[:SAMPLE]
        stock = stock_course(ours, scratch / lesson / "stock", lesson, sample)
        graded = seconds(ours, "staffroom", "autograde", lesson)
        plain = seconds(stock, "nbgrader", "autograde", lesson)
        start_up = seconds(stock, "nbgrader", "autograde", lesson)  # now it skips everyone
        cells += _require_same_scores(ours, [stock])
        best = _stock_at_its_best(ours, scratch / lesson, lesson, sample)
        pages = seconds(ours, "staffroom", "feedback", lesson)
        stock_pages = seconds(stock, "nbgrader", "generate_feedback", lesson)
        plain, stock_pages = (_for_the_class(t, start_up) for t in (plain, stock_pages))
        ratios.append((plain / graded, best / graded, stock_pages / pages))
        print(
            f"| {lesson} | {graded:.1f} s | {plain:.0f} s | {ratios[-1][0]:.0f}x | {best:.0f} s "
            f"| {ratios[-1][1]:.1f}x | {pages:.1f} s | {stock_pages:.0f} s | {ratios[-1][2]:.0f}x |"
        )
    means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
    print("| geometric mean | | | {:.0f}x | | {:.1f}x | | | {:.0f}x |".format(*means))
    print(f"\nAll {cells} cell scores in the sample equal stock nbgrader's.")
