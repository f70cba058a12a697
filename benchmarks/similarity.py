"""How many planted copies `similarity` names in simulated classes, and how many other pairs."""

import random
from pathlib import Path

from benchmarks.measure import master_of, seconds, with_class
from staffroom.course.folder import Course
from staffroom.model.master import Master
from staffroom.similarity.findings import compare
from tools import plant_copies
from tools.simulate import Work, simulate

Class = tuple[dict[str, Work], set[frozenset[str]]]  # everyone's work, and the planted pairs


def _disguised(course: Course, master: Master, size: int, seed: int) -> Class:
    works, rng = simulate(course, master, size, seed), random.Random(f"{seed}{master.assignment}")
    plant_copies.live_in(works, master, rng)
    return works, set(plant_copies.plant(works, master, max(size // 200, 1), rng))


def _whole(course: Course, master: Master, size: int, seed: int) -> Class:
    works = simulate(course, master, size, seed)
    return works, plant_copies.copy_whole(works, 2, random.Random(f"{seed}{master.assignment}"))


def measure(released: Path, scratch: Path, seed: int) -> None:
    lessons = Course(released).sources()
    print("\n| classes | copies | planted | named | other pairs named |\n" + "| --- " * 5 + "|")
    for size, chosen, copies, make in [
        (30, lessons, "whole", _whole),
        (60, lessons, "disguised", _disguised),
        (1000, [random.Random(seed).choice(lessons)], "disguised", _disguised),
    ]:
        total = named = others = 0
        for lesson in chosen:
            root = with_class(released, scratch / f"copies{size}{lesson}", lesson, 0, seed)
            course = Course(root)
            works, planted = make(course, master_of(root, lesson), size, seed)
            for student, work in works.items():
                work.save(course, student, lesson)
            seconds(root, "staffroom", "autograde")
            found = {frozenset({f.student, f.other}) for f in compare(course, lesson).findings}
            total, named = total + len(planted), named + len(found & planted)
            others += len(found - planted)
        print(f"| {len(chosen)} of {size:,} students | {copies} | {total} | {named} | {others} |")
