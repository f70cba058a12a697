"""`staffroom pack`: the feedback pages in one zip, named as the LMS named the work."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from staffroom.course.files import write_atomically, zipped
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.gradebook.students import collected
from staffroom.lms.system import System
from staffroom.lms.systems import system_named
from staffroom.model.attempt import Collected
from staffroom.model.digests import Files
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Report, silent
from staffroom.model.standing import Student
from staffroom.pages.as_notebook import as_notebook
from staffroom.pages.feedback import PageWriter, write_feedback
from staffroom.results.absence import possible_groups
from staffroom.results.lateness import Lateness
from staffroom.results.scores import Score, scores


@dataclass(frozen=True)
class Packed:
    assignment: str
    path: Path
    students: int
    notes: list[str]  # on each one who is left out


def pack(course: Course, wanted: str, output: Path | None, report: Report = silent) -> Packed:
    """The pages are written afresh, so that none shows a score that has since changed."""
    write_feedback(course, [wanted], report=report).require_complete()
    with store.connect(course) as db:
        (master,) = assignments.released(db, [wanted])
        name = master.assignment
        packer = _Packer(
            PageWriter(course, db, master), collected(db, name), possible_groups(db, name)
        )
        for readers in _audiences(scores(course, db, master), packer.attempts):
            packer.add(readers)
    if not packer.files:
        raise StaffroomError("\n  ".join([f"No feedback on {name} can be packed.", *packer.notes]))
    output = output or Path(f"{name}-feedback.zip")
    write_atomically(output, zipped(packer.files))
    return Packed(name, output, packer.students, packer.notes)


def _audiences(everyone: list[Score], attempts: Mapping[str, Collected]) -> list[list[Score]]:
    """Those with work, gathered by whom the LMS may show the same file."""
    audiences: dict[tuple[str, str], list[Score]] = defaultdict(list)
    for score in everyone:
        attempt = attempts.get(score.holder, Collected())
        system = system_named(attempt.system)
        if score.standing.state == "missing":
            continue
        if score.group and system.shares_feedback:
            audiences["group", score.group.name].append(score)
        elif upload := system.shared_upload(attempt):
            audiences["upload", upload].append(score)
        else:
            audiences["student", score.standing.student.id].append(score)
    return list(audiences.values())


@dataclass
class _Packer:
    writer: PageWriter
    attempts: Mapping[str, Collected]
    possible_groups: Collection[str]
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    students: int = 0

    def add(self, readers: list[Score]) -> None:
        first, ids = readers[0], [score.standing.student.id for score in readers]
        system = system_named(self.attempts.get(first.holder, Collected()).system)
        if why := self._obstacle(readers, system):
            self.notes.append(f"{', '.join(ids)}: left out: {why}")
            return
        if readers[1:] or ids[0] in self.possible_groups:
            pages = self.writer.pages(self._for_the_group(readers))
        else:
            folder = self.writer.course.feedback(ids[0], self.writer.master.assignment)
            names = [f"{notebook.name}.html" for notebook in self.writer.master.notebooks]
            pages = {name: (folder / name).read_bytes() for name in names}
        for attempt in self._replied_to(readers, system):
            for file, content in _in_form(pages, system.feedback_ending(attempt)).items():
                self.files[system.feedback_path(attempt, file)] = content
        self.students += len(readers)

    def _obstacle(self, readers: list[Score], system: System) -> str:
        first, by_hand = readers[0], "; send the page in feedback/ yourself"
        for standing in (score.standing for score in readers):
            if standing.state != "graded":
                return f"{standing.state}: {standing.reason}"
            if (standing.marks, standing.comments) != (
                first.standing.marks,
                first.standing.comments,
            ):
                return f"{system.name} shows a group one page, but their marks differ{by_hand}"
        if self.attempts and first.holder not in self.attempts:
            return f"not from the LMS{by_hand}"
        refusals = map(system.feedback_refusal, self._replied_to(readers, system))
        return next((refusal + by_hand for refusal in refusals if refusal), "")

    def _replied_to(self, readers: list[Score], system: System) -> list[Collected]:
        """One attempt for each separate upload of the readers."""
        first, ids = readers[0], [score.standing.student.id for score in readers]
        if first.holder not in self.attempts or (first.group and not system.shares_feedback):
            return [Collected(stem=ids[0])]
        own = {s: self.attempts[s] for s in reversed(ids) if s in self.attempts}
        return list({system.shared_upload(each) or s: each for s, each in own.items()}.values())

    def _for_the_group(self, readers: list[Score]) -> Score:
        """With nothing that is one member's own: no name, extension, excuse or unequal penalty."""
        first = readers[0]
        title = f"Group {first.group.name}" if first.group else "Your work"
        lateness = first.lateness
        own_terms = any(s.lateness != lateness or s.excused for s in readers)
        # Nothing is known of the terms of members who are not known.
        if own_terms or not readers[1:]:
            lateness = Lateness()
            if any(score.penalty for score in readers):
                title += ", before any late penalty"
                ids = ", ".join(score.standing.student.id for score in readers)
                self.notes.append(f"{ids}: a group reads this page, so it shows no penalty")
        standing = replace(first.standing, student=Student(title))
        return replace(first, standing=standing, lateness=lateness, excused=False)


def _in_form(pages: Files, ending: str) -> Files:
    named = {f"{Path(name).stem}-feedback.html": page for name, page in pages.items()}
    if ending == ".ipynb":
        return {"feedback.ipynb": as_notebook(pages.values())}
    return {"feedback.zip": zipped(named)} if ending == ".zip" else named
