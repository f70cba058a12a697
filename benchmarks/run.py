"""`make bench`: print the tables of docs/performance.md. Run it on an idle Linux machine."""

import argparse
import compileall
import random
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import against_stock, desk, otter, scale, similarity, students, waits
from benchmarks.measure import seconds
from staffroom.course.new_course import create_course
from staffroom.runners.local import usable_cores

REPOSITORY = Path(__file__).parents[1]
PARTS = {
    "stock": against_stock.lessons,
    "example": against_stock.other_course,
    "waits": waits.measure,
    "similarity": similarity.measure,
    "students": students.measure,
    "otter": otter.measure,
    "scale": scale.measure,
    "desk": desk.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    compileall.compile_dir(REPOSITORY / "src", quiet=1)
    print(f"{usable_cores()} cores; simulated classes from seed {options.seed}.")
    with tempfile.TemporaryDirectory() as folder:
        released = Path(folder, "released")
        create_course(released, options.lessons)
        shutil.copy(REPOSITORY / "course.toml", released)  # stock knows only the default seed
        shutil.copytree(REPOSITORY / "solutions", released / "solutions")
        seconds(released, "staffroom", "release")
        for name in options.only or PARTS:
            PARTS[name](released, Path(folder), options.seed)


if __name__ == "__main__":
    main()
