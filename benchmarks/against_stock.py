"""Autograde, side by side with stock nbgrader on the same submissions."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean, mean

import nbgrader

from benchmarks.measure import cell_scores, seconds, stock_course, with_class
from staffroom.course.folder import Course
from staffroom.runners.local import usable_cores
from staffroom.sandbox.launcher import ONE_THREAD

CLASS = 100
SAMPLE = int(os.environ.get("STOCK_SAMPLE", "20"))  # stock grades the first of them
EXAMPLE = Path(nbgrader.__file__).parent / "docs/source/user_guide"


def _for_the_class(sample_seconds: float, start_up: float) -> float:
    """Stock's time for the whole class. Its start-up is paid once, not scaled."""
    return start_up + (sample_seconds - start_up) * CLASS / SAMPLE


def _equal_scores(ours: Path, stock: list[Path]) -> int:
    expected = cell_scores(ours)
    found = {cell: score for root in stock for cell, score in cell_scores(root).items()}
    if len(found) * CLASS != len(expected) * SAMPLE:
        print("Stock nbgrader scored a different number of cells.")
    # A blank written answer, which stock scores 0, waits here if the student wrote anything else.
    differing = [
        cell for cell, score in found.items() if expected[cell] not in (score, score or None)
    ]
    if differing:
        print(f"The scores differ from stock nbgrader's in {differing}.")
    return len(found) - len(differing)


def lessons(released: Path, scratch: Path, seed: int) -> None:
    print(f"\n| lesson, {CLASS} students | staffroom | stock | ratio |\n" + "| --- " * 4 + "|")
    ratios, cells = [], 0
    for lesson in Course(released).sources():
        ours = with_class(released, scratch / lesson / "ours", lesson, CLASS, seed)
        sample = Course(ours).submitters(lesson)[:SAMPLE]
        stock = stock_course(ours, scratch / lesson / "stock", lesson, sample)
        twin = shutil.copytree(ours, scratch / lesson / "twin")
        before = seconds(ours, "staffroom", "autograde", lesson)
        plain = seconds(stock, "nbgrader", "autograde", lesson)
        start_up = seconds(stock, "nbgrader", "autograde", lesson)  # now it skips everyone
        # On both sides of stock's run, since a shared machine's speed drifts.
        graded = mean([before, seconds(twin, "staffroom", "autograde", lesson)])
        cells += _equal_scores(ours, [stock])
        plain = _for_the_class(plain, start_up)
        ratios.append(plain / graded)
        print(f"| {lesson} | {graded:.1f} s | {plain:.0f} s | {ratios[-1]:.0f}x |")
    print(f"| geometric mean | | | {geometric_mean(ratios):.0f}x |")
    print(f"\n{cells} cell scores in the sample equal stock nbgrader's.")


def other_course(_: Path, scratch: Path, seed: int) -> None:
    """nbgrader's own example, beside stock with one process and one BLAS thread for each core."""
    ours, name, cores = scratch / "example", "ps1", usable_cores()
    shutil.copytree(EXAMPLE / "source" / name, ours / "source" / name)
    works = sorted(EXAMPLE.glob(f"submitted/*/{name}"))
    for number in range(CLASS):
        shutil.copytree(works[number % len(works)], ours / f"submitted/copy{number:03}" / name)
    seconds(ours, "staffroom", "release")
    graded = seconds(ours, "staffroom", "autograde")
    sample = Course(ours).submitters(name)[:SAMPLE]
    roots = [stock_course(ours, scratch / f"best{i}", name, sample[i::cores]) for i in range(cores)]

    def side_by_side() -> float:
        with ThreadPoolExecutor(cores) as pool:
            command = ("nbgrader", "autograde", name)
            return mean(pool.map(lambda root: seconds(root, *command, **ONE_THREAD), roots))

    best = _for_the_class(side_by_side(), start_up=side_by_side())
    print(
        f"\nnbgrader's example, {CLASS} students: {graded:.1f} s, against {best:.0f} s for stock "
        f"at its best ({best / graded:.0f}x). {_equal_scores(ours, roots)} cell scores are equal."
    )
