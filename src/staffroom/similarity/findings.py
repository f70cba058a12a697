"""`staffroom similarity`: the pairs worth a look, each with its evidence."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from staffroom.course.bank import read_bank
from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, releases, store
from staffroom.gradebook.recorded import recorded
from staffroom.model import paper
from staffroom.model.errors import Refused, StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, Step, silent
from staffroom.model.submission import Submission
from staffroom.results import worked_solution as solution
from staffroom.results.classmates import Classmates, typed_id
from staffroom.results.timetable import counted_folders
from staffroom.similarity.agreement import VERBATIM, Agreement, agreements
from staffroom.similarity.identity import borrowed_student_ids, shared_cell_ids
from staffroom.similarity.matches import Match, Scales, find_matches
from staffroom.similarity.work import Item, OwnWork, Reader

SOLUTION = "worked solution"
_MODEL_ANSWER_SHARE, _MODEL_ANSWER_RUNS = 0.45, 14
_SHARED = {
    "prose": "much the same words",
    "comments": "the same comments",
    "mistake": "the same unusual mistake",
    "code": "the same unusual code",
    "scratch": "the same code",
}


@dataclass(frozen=True)
class Evidence:
    """What was seen. With passages, the first is the student's and the second the other's."""

    said: str
    passages: tuple[Item, Item] | None = None
    summarised: bool = True  # it is said in the pair's one line too


@dataclass
class Finding:
    student: str
    other: str
    weight: float = 0
    evidence: list[Evidence] = field(default_factory=list)

    def add(self, weight: float, evidence: Evidence) -> None:
        self.weight += weight
        self.evidence.append(evidence)

    @property
    def summary(self) -> str:
        return "; ".join(dict.fromkeys(each.said for each in self.evidence if each.summarised))


@dataclass(frozen=True)
class Comparison:
    assignment: str
    compared: int
    earlier: int
    unread: list[str]  # students with no notebook that can be read
    findings: list[Finding]  # the strongest first


def compare(
    course: Course, wanted: str, against: Sequence[Path] = (), report: Report = silent
) -> Comparison:
    with store.connect(course) as db:
        (master,) = assignments.released(db, [wanted])
        name = master.assignment
        students, records = course.submitters(name), recorded(db, name)
        folders = counted_folders(course, db, name)
        classmates = Classmates(db, name, students)
        reader = Reader(releases.rules(db, master, course.limits))
    works = []
    if not students:
        raise StaffroomError(f"Nothing is handed in for {name}. Run `staffroom pull` or `collect`.")
    tests = [((n.name, cell.grade_id), cell.exercise) for n, cell in master.scored()]
    for done, student in enumerate(students, 1):
        outcomes = records[student].outcomes if student in records else {}
        wrong = [e for key, e in tests if key in outcomes and outcomes[key].status == "failed"]
        folder = folders.get(student, course.submitted(student, name))
        submission = read_submission(folder, course.limits)
        if not paper.is_on_paper(submission.files):
            works.append(reader.read(OwnWork(student), submission, wrong))
        report(Step(done, len(students)))
    if not (current := works.copy()):
        raise StaffroomError(f"Everyone sat {name} on paper, so there is no notebook to compare.")
    for folder in against:
        works += _earlier_works(course, folder, master, reader)
    worked = [
        item
        for cell, text in solution.worked_texts(master)
        for item in reader.items(text, "code" if cell.type == "code" else "prose", cell.grade_id)
    ]
    solutions_id = next(
        filter(None, (typed_id(text) for _, text in solution.worked_texts(master))), None
    )
    with_its_id = {work.name for work in works if work.typed_id == solutions_id}
    for work in works:
        if work.name in with_its_id:  # that ties them to the solution, not to one another
            work.typed_id = ""
    found = _with_the_solution(current, worked, with_its_id)
    from_the_solution = {finding.student for finding in found}
    for work in works:
        if work.name in from_the_solution:  # which is why their answers agree
            work.answers = {}
    found += _between_students(works, [*worked, *_bank(course, name, reader)], classmates)
    return Comparison(
        name,
        len(current),
        len(works) - len(current),
        [work.name for work in current if not work.readable],
        sorted(
            found, key=lambda finding: (-round(finding.weight, 6), finding.student, finding.other)
        ),
    )


def _bank(course: Course, assignment: str, reader: Reader) -> Iterator[Item]:
    with suppress(Refused):  # a bank that is being edited only sharpens the comparison
        for answer in read_bank(course, assignment):
            # Students who arrive at one of these have no reason to import what the others need.
            for text in (answer.source, answer.source[answer.source.find("def ") :]):
                yield from reader.items(
                    text, "code" if answer.right else "mistake", answer.exercise
                )


def _earlier_works(course: Course, folder: Path, master: Master, reader: Reader) -> list[OwnWork]:
    """From a course folder, its submitted/, or a folder with a notebook or folder for each."""
    name, label = master.assignment, folder.resolve().name
    inside = folder / course.layout.submitted_directory
    root = inside if inside.is_dir() and inside.is_relative_to(folder) else folder
    if root.resolve() == course.submitted("", "").resolve():
        raise StaffroomError(f"{folder} holds this class itself. Name an earlier term's folder.")
    works = []
    for entry in sorted(entry for entry in root.iterdir() if not entry.name.startswith(".")):
        if entry.is_dir():
            own = entry / name if (entry / name).is_dir() else entry
            files = read_submission(own, course.limits).files
        else:
            small = entry.stat().st_size <= course.limits.notebook_mb * 2**20
            files = {entry.name: entry.read_bytes()} if small else {}
        work = reader.read(OwnWork(f"{label}/{entry.name}", current=False), Submission(files))
        works += [work] * any(item.place for item in work.items)
    if not works:
        raise StaffroomError(
            f"{folder} has no work on {name}. It needs a notebook, or a folder, for each student."
        )
    return works


def _named(place: str) -> str:
    return f"`{place}`" if place else "an added cell"


def _said(match: Match, holders: int) -> str:
    place = _named(match.first.place)
    others = f"{holders - 2} more have it" if holders > 2 else "nobody else has it"
    return f"{_SHARED[match.kind]} in {place} ({others.replace('1 more have', '1 more has')})"


def _between_students(
    works: list[OwnWork], known: list[Item], classmates: Classmates
) -> list[Finding]:
    found: dict[frozenset[str], Finding] = {}

    def finding(student: str, other: str) -> Finding:
        return found.setdefault(frozenset({student, other}), Finding(student, other))

    matches = find_matches(works, [item for item in known if item.kind != "mistake"])
    scales = Scales(works, matches, {item.whole for item in known})
    for (a, b), own in matches.items():
        for match in own:
            evidence = Evidence(
                _said(match, scales.holders((a, b), match)), (match.first, match.second)
            )
            finding(works[a].name, works[b].name).add(scales.weight((a, b), match), evidence)
    close = {
        pair: {m.first.place for m in own if m.first.place == m.second.place}
        for pair, own in matches.items()
    }
    for (a, b), agreement in agreements(works, close).items():
        whole, *parts = _agreement_evidence(agreement, works[a], works[b], close.get((a, b), ()))
        pair = finding(works[a].name, works[b].name)
        pair.weight += 1
        pair.evidence = [whole, *pair.evidence, *parts]
    for student, other, said in (*shared_cell_ids(works), *borrowed_student_ids(works, classmates)):
        finding(student, other).add(1, Evidence(said))
    current = {work.name for work in works if work.current}
    return [
        each
        for each in found.values()
        if each.weight > 1 - 1e-9 and each.student in current
        if not classmates.together(each.student, each.other)
    ]


def _agreement_evidence(
    agreement: Agreement, first: OwnWork, second: OwnWork, shown: Container[str]
) -> Iterator[Evidence]:
    """One sentence on the whole, then the answers that are not `shown` already."""
    levels = list(agreement.places.values())
    yield Evidence(
        f"{len(levels)} of the {agreement.answered} answers that both gave are alike, "
        f"{levels.count(VERBATIM)} to the letter, which is more than chance gives in this class"
    )
    ours, theirs = ({i.place: i for i in reversed(work.items)} for work in (first, second))
    for place in agreement.places:
        if place not in shown and place in ours and place in theirs:
            said = f"the same answer in {_named(place)}"
            yield Evidence(said, (ours[place], theirs[place]), summarised=False)


def _with_the_solution(
    works: list[OwnWork], worked: list[Item], with_its_id: set[str]
) -> list[Finding]:
    functions = {i.whole: i for i in worked if i.kind == "code" and "def " in i.passage.text}
    places = {item.place for item in functions.values()}
    answers = [item for item in worked if item.kind == "prose"]
    evidence, likenesses = {}, {}
    for work in works:
        code = [(item, functions[item.whole]) for item in work.items if item.whole in functions]
        prose = [
            (item, model)
            for item in work.items
            for model in answers
            if len(item.features & model.features)
            >= max(
                _MODEL_ANSWER_RUNS,
                _MODEL_ANSWER_SHARE * min(len(item.features), len(model.features)),
            )
        ]
        evidence[work.name] = [
            *(Evidence(f"the model answer's words in `{b.place}`", (a, b)) for a, b in prose),
            *(Evidence(f"the solution's code in `{b.place}`", (a, b)) for a, b in code),
        ]
        if work.name in with_its_id:
            evidence[work.name].append(Evidence("the worked solution's student id"))
        same = {model.place for _, model in code}
        likenesses[work.name] = solution.Likeness(
            {model.place for _, model in prose},
            same,
            same | ({item.place for item in work.items if item.kind == "code"} & places),
        )
    return [
        Finding(student, SOLUTION, len(evidence[student]), evidence[student])
        for student in {*solution.too_alike(likenesses), *(with_its_id & likenesses.keys())}
    ]
