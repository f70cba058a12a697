"""`staffroom similarity`: the pairs worth a look, each with its evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from staffroom.course.bank import read_bank
from staffroom.course.folder import Course
from staffroom.course.submitted import read_submission
from staffroom.gradebook import assignments, store
from staffroom.gradebook.recorded import recorded
from staffroom.model.errors import Refused, StaffroomError
from staffroom.model.master import Master
from staffroom.model.progress import Report, Step, silent
from staffroom.results.similarity import solution
from staffroom.results.similarity.identity import Classmates
from staffroom.results.similarity.matches import Match, Scales, find_matches
from staffroom.results.similarity.work import Item, Reader, Work, rare_limit, typed_id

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
        return "; ".join(dict.fromkeys(evidence.said for evidence in self.evidence))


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
        classmates = Classmates(db, name, students)
    reader, works = Reader(master, course.limits), []
    if not students:
        raise StaffroomError(f"Nothing is handed in for {name}. Run `staffroom collect` first.")
    tests = [((n.name, cell.grade_id), cell.exercise) for n, cell in master.scored()]
    for student in students:
        outcomes = records[student].outcomes if student in records else {}
        wrong = [e for key, e in tests if key in outcomes and outcomes[key].status == "failed"]
        files = read_submission(course.submitted(student, name), course.limits).files
        works.append(reader.read(Work(student), files, wrong))
        report(Step(len(works), len(students)))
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
    found = _between_students(works, [*worked, *_bank(course, name, reader)], classmates)
    found += _with_the_solution(works[: len(students)], worked, with_its_id)
    return Comparison(
        name,
        len(students),
        len(works) - len(students),
        [work.name for work in works[: len(students)] if not work.readable],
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


def _earlier_works(course: Course, folder: Path, master: Master, reader: Reader) -> list[Work]:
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
        work = reader.read(Work(f"{label}/{entry.name}", current=False), files)
        works += [work] * any(item.place for item in work.items)
    if not works:
        raise StaffroomError(
            f"{folder} has no work on {name}. It needs a notebook, or a folder, for each student."
        )
    return works


def _said(match: Match, holders: int) -> str:
    place = f"`{match.first.place}`" if match.first.place else "an added cell"
    others = f"{holders - 2} more have it" if holders > 2 else "nobody else has it"
    return f"{_SHARED[match.kind]} in {place} ({others.replace('1 more have', '1 more has')})"


def _between_students(
    works: list[Work], known: list[Item], classmates: Classmates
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
    for (a, b), ids in _sharing([work.cell_ids for work in works]).items():
        listed = ", ".join(f"`{cell_id}`" for cell_id in sorted(ids)[:3])
        said = f"added cells with the same random ids, which copying a file keeps ({listed})"
        finding(works[a].name, works[b].name).add(1, Evidence(said))
    for student, other, said in classmates.borrowed_ids(works):
        finding(student, other).add(1, Evidence(said))
    current = {work.name for work in works if work.current}
    return [
        each
        for each in found.values()
        if each.weight > 1 - 1e-9 and each.student in current
        if not classmates.together(each.student, each.other)
    ]


def _sharing(owned: Sequence[set[str]]) -> Mapping[tuple[int, int], list[str]]:
    """For each pair, the rare things that both have."""
    holders, shared = defaultdict(list), defaultdict(list)
    for place, things in enumerate(owned):
        for thing in things:
            holders[thing].append(place)
    for thing, places in holders.items():
        for pair in combinations(places, 2) if len(places) <= rare_limit(len(owned)) else ():
            shared[pair[0], pair[1]].append(thing)
    return shared


def _with_the_solution(
    works: list[Work], worked: list[Item], with_its_id: set[str]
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
