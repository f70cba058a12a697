"""`staffroom feedback`: one page for each student and notebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from staffroom.course.files import write_atomically
from staffroom.course.folder import Course
from staffroom.course.graded_copy import read_graded_copy
from staffroom.course.submitted import renamed_notebooks
from staffroom.gradebook import assignments, releases, store
from staffroom.model.answer import GradedCell
from staffroom.model.errors import StaffroomError
from staffroom.model.exercises import scored_exercises, verdict_of
from staffroom.model.master import Master, Notebook
from staffroom.model.paper import REMARK, is_unmarked_paper
from staffroom.model.progress import Notice, Report, Step, silent
from staffroom.model.standing import Mark
from staffroom.model.timestamps import TIMESTAMP_FILE
from staffroom.pages.layout import Block, Layout
from staffroom.pages.render import render
from staffroom.results.freshness import existing_pages, stamp
from staffroom.results.scores import Score, only, scores
from staffroom.results.terms import schedule_of
from staffroom.results.timetable import Timetable

_FOR_THE_EXCHANGE = (TIMESTAMP_FILE, "submission_secret.txt")


@dataclass(frozen=True)
class Written:
    """How many students of one assignment got a page, by their state."""

    assignment: str
    graded: int
    waiting: int
    held: int

    @property
    def total(self) -> int:
        return self.graded + self.waiting + self.held


@dataclass
class Feedback:
    written: list[Written] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # why some have no page, and the remedy

    def require_complete(self) -> None:
        if self.problems or not self.written:
            nothing = "There is no graded work here. `staffroom status` shows why."
            raise StaffroomError("\n".join(self.problems) or nothing)


def write_feedback(
    course: Course, wanted: Sequence[str], students: Sequence[str] = (), report: Report = silent
) -> Feedback:
    feedback = Feedback()
    with course.exclusive(report), store.connect(course) as db:
        timetable = Timetable(course, db)
        for master in assignments.released(db, wanted):
            name = master.assignment
            writer = PageWriter(course, db, master)
            chosen = only(course, scores(course, db, master, timetable=timetable), students)
            chosen = [each for each in chosen if not course.layout.skips(each.standing.student.id)]
            # A paper with no marks may not have been sat.
            chosen = [each for each in chosen if not is_unmarked_paper(each.standing)]
            counts: Counter[str] = Counter()
            for done, score in enumerate(chosen, 1):
                try:
                    writer.write(score)
                    counts[score.standing.state] += 1
                except StaffroomError as error:
                    feedback.problems.append(str(error))
                report(Step(done, len(chosen)))
            for warning in _without_reasons(master, chosen):
                report(Notice(warning))
            written = Written(name, counts["graded"], counts["waiting"], counts["held"])
            if written.total:
                feedback.written.append(written)
            if counts["ungraded"]:
                feedback.problems.append(
                    f"{name}: {counts['ungraded']} not graded under the present work "
                    "and tests, and so without a page. Run `staffroom autograde`, then this again."
                )
    return feedback


def _is_unexplained(mark: Mark, points: float) -> bool:
    """Whether a person took points off, and no reason or published item says what for."""
    if mark.manual is None or mark.waiting or mark.manual >= points or mark.reason:
        return False
    return all(credit.ticked and credit.points > 0 for credit in mark.credits)


def _without_reasons(master: Master, chosen: list[Score]) -> Iterator[str]:
    standings = {score.holder: score.standing for score in chosen if score.standing.marks}.values()
    for exercise in scored_exercises(master):
        if exercise.cell.role == "test" or exercise.cell.points is None:
            continue
        key, points = exercise.key, exercise.cell.points
        attempted = (s for s in standings if s.outcomes[key].status not in ("blank", "maybe-blank"))
        if count := sum(
            key not in standing.comments and _is_unexplained(standing.marks[key], points)
            for standing in attempted
        ):
            yield (
                f"{master.assignment}, {exercise.title}: {count} of its marks lose points and give "
                f"the student no reason. In `staffroom mark {master.assignment}`, give students "
                "the rubric's reasons, or add comments."
            )


def _marks_on_paper(layout: Layout) -> Iterator[Block]:
    """Nothing of the notebook: its student never saw it, and it holds everyone's questions."""
    for exercise in layout.exercises:
        if exercise.scored:
            yield Block("start", exercise=exercise)
        for cell in exercise.scored:
            # The exercise's comment goes under its last mark.
            yield Block(
                "paper", cell=cell, exercise=exercise if cell is exercise.scored[-1] else None
            )


class PageWriter:
    def __init__(self, course: Course, db: store.Database, master: Master) -> None:
        self.course, self.master = course, master
        self.files = releases.side_files(db, master.assignment)
        self.schedule = schedule_of(course, db, master.assignment)
        self._layouts: list[Layout] = []

    def write(self, score: Score) -> None:
        """Replace the student's pages. One that can no longer be vouched for is removed."""
        student, name = score.standing.student.id, self.master.assignment
        folder, pages = self.course.feedback(student, name), {}
        try:
            if score.standing.state in ("graded", "waiting", "held"):
                pages = self.pages(score)
                names = [notebook.name for notebook in self.master.notebooks]
                renamed = renamed_notebooks(self.course.submitted(student, name), names)
                pages |= {f"{new}.html": pages[f"{old}.html"] for old, new in renamed.items()}
        finally:
            for path in existing_pages(self.course, self.master, student):
                if path.name not in pages:
                    path.unlink()
        if not pages:
            return
        for file in _FOR_THE_EXCHANGE:
            path = self.course.submitted(student, name) / file
            if path.is_file() and not path.is_symlink():
                pages[file] = path.read_bytes()
            else:
                (folder / file).unlink(missing_ok=True)
        for file, content in pages.items():
            write_atomically(folder / file, content)

    def pages(self, score: Score) -> dict[str, bytes]:
        master, standing = self.master, score.standing
        common = {"master": master, "score": score, "standing": standing, "stamp": stamp(score)}
        if standing.state == "held":
            return {f"{n.name}.html": render("held", **common) for n in master.notebooks}
        if not self._layouts:
            self._layouts = [Layout(notebook, self.files) for notebook in master.notebooks]
        return {
            f"{layout.notebook.name}.html": render(
                "feedback",
                **common,
                notebook=layout.notebook.name,
                layouts=self._layouts,
                blocks=(
                    list(_marks_on_paper(layout))
                    if REMARK in standing.notes
                    else layout.blocks(self._graded_copy(score, layout.notebook))
                ),
                when=self.schedule.show,
                verdict_of=verdict_of,
            )
            for layout in self._layouts
        }

    def _graded_copy(self, score: Score, notebook: Notebook) -> list[GradedCell]:
        cells = read_graded_copy(self.course, score.holder, self.master.assignment, notebook)
        for cell in cells:
            cell.outputs = cell.outputs_for_student
        return cells
