"""The tests' stand-in for Canvas, holding a simulated class's work."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from lms.simulated import Pupil
from lms_api.simulated_canvas import TOKEN, SimulatedCanvas

from benchmarks.measure import ENVIRONMENT, master_of
from staffroom.course.folder import Course

DUE = datetime(2020, 11, 5, 12)  # the stand-in's
_SETTINGS = """timezone = "America/New_York"
[due]
{lesson} = "{due}"
[late]
percent_per_day = 10
cutoff_days = 7
slip_days = 2
applied_by = "staffroom"
[lms]
system = "canvas"
url = "{url}"
course = 7
"""


@contextmanager
def connected(root: Path, handed_in: Path, lesson: str) -> Iterator[None]:
    """Connect the course at `root` to a site that has the work in `handed_in`. A tenth is late."""
    with closing(SimulatedCanvas([])) as canvas:
        canvas.assignment.update(name=lesson, points_possible=master_of(root, lesson).points)
        for number, student in enumerate(Course(handed_in).submitters(lesson)):
            canvas.enrol(pupil := Pupil(student, "Simulated", student, 1000 + number))
            files = {
                f.name: f.read_bytes()
                for f in Course(handed_in).submitted(student, lesson).iterdir()
            }
            days_late = -1 if number % 10 else number // 10 % 4 + 1
            canvas.hand_in(pupil, files, DUE + timedelta(days_late))
        (root / "course.toml").write_text(_SETTINGS.format(lesson=lesson, due=DUE, url=canvas.url))
        ENVIRONMENT["LMS_TOKEN"] = TOKEN
        yield
