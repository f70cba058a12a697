"""How many planted copies `similarity` names in simulated classes, and how many other pairs."""

import random
from pathlib import Path

from benchmarks.measure import master_of, seconds, with_class
from staffroom.course.folder import Course
from staffroom.similarity.findings import compare
from tools import plant_copies
from tools.simulate import simulate


def measure(released: Path, scratch: Path, seed: int) -> None:
    lessons, rng = Course(released).sources(), random.Random(seed)
    print("\n| classes | planted pairs | named | other pairs named |\n" + "| --- " * 4 + "|")
    for size, chosen in [(60, lessons), (1000, [rng.choice(lessons)])]:
        total = named = others = 0
        for lesson in chosen:
            root = with_class(released, scratch / f"copies{size}{lesson}", lesson, 0, seed)
            course, master = Course(root), master_of(root, lesson)
            works = simulate(course, master, size, seed)
            plant_copies.live_in(works, master, rng)
            planted = plant_copies.plant(works, master, max(size // 200, 1), rng)
            for student, work in works.items():
                work.save(course, student, lesson)
            seconds(root, "staffroom", "autograde")
            found = {frozenset({f.student, f.other}) for f in compare(course, lesson).findings}
            total, named = total + len(planted), named + len(found & planted.keys())
            others += len(found - planted.keys())
        print(f"| {len(chosen)} of {size:,} students | {total} | {named} | {others} |")
