"""Tell which student a person in a roster or a download is, and never guess between two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from staffroom.course.folder import Course
from staffroom.gradebook import students
from staffroom.gradebook.store import Database
from staffroom.lms.downloads import Clues
from staffroom.lms.people import Person
from staffroom.model.master import Master
from staffroom.model.names import FIRM_KINDS, LISTED, spellings
from staffroom.model.standing import Student

Keys = Iterable[tuple[str, str]]


@dataclass
class Matches:
    """Anyone in neither table is a stranger."""

    found: dict[Person, str] = field(default_factory=dict)
    doubts: dict[Person, str] = field(default_factory=dict)


def _firm(keys: Keys) -> set[str]:
    """The ids that mean the same person whichever heading they stand under."""
    kinds = (*FIRM_KINDS, "folder")
    return {value.casefold() for kind, value in keys if kind.partition("/")[0] in kinds}


def _hints(keys: Keys) -> set[str]:
    """What may equal such an id by design, or by chance."""
    return {value.partition("@")[0].casefold() for kind, value in keys if kind in ("lms", "email")}


def _lasting(keys: Keys) -> list[tuple[str, str]]:
    return [(kind, value) for kind, value in keys if "/" not in kind]


class Directory:
    """The course's students, with every id that each has been seen under."""

    def __init__(self, course: Course, db: Database) -> None:
        self.students = {s: Student(s) for a in course.sources() for s in course.submitters(a)}
        self.students |= {student.id: student for student in students.everyone(db)}
        self._taken = {student.casefold() for student in self.students}
        self._owners: dict[tuple[str, str], str] = {}
        self._keys: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for student in self.students.values():
            entered = {"email": student.email, "lms": student.lms_user_id}
            for kind, value in entered.items():
                if value:
                    self.bind((kind, value.casefold()), student.id)
        for kind, value, owner in students.aliases(db):
            if owner in self.students:
                self.bind((kind, value), owner)

    def save(self, db: Database) -> None:
        aliases = [(*key, student) for key, student in self._owners.items()]
        students.save(db, self.students.values(), aliases)

    def bind(self, key: tuple[str, str], student: str) -> None:
        self._keys[self._owners.get(key, student)].discard(key)
        self._keys[student].add(key)
        self._owners[key] = student

    def unbind(self, student: str, value: str) -> None:
        for key in [key for key in self._keys[student] if key[1] == value and key[0] != LISTED]:
            self._keys[student].remove(key)
            del self._owners[key]

    def vouch(self, student: str) -> None:
        self.bind((LISTED, student), student)

    def listed(self) -> set[str]:
        """The students who are on a roster, or whom the TA has named."""
        return {student for (kind, _), student in self._owners.items() if kind == LISTED}

    def without_ids(self) -> set[str]:
        return {student for student in self.students if not self._keys[student]}

    def clues(self, master: Master, people: Iterable[Person], groups: set[str]) -> Clues:
        """`people` are on a roster or in a groups file that is not entered yet."""
        owners = {("former", student.casefold()): student for student in self.students}
        owners |= self._owners
        fresh = {key: person.name for person in people for key in person.keys.items()}
        listed, names = self.listed(), {key: self.name(student) for key, student in owners.items()}
        names |= {key: name or names.get(key, "") for key, name in fresh.items()}
        vouched = {key for key, student in owners.items() if student in listed}
        return Clues(master, names, vouched | fresh.keys(), groups - {""})

    def owners(self, keys: Keys) -> list[str]:
        return [self._owners[key] for key in keys if key in self._owners]

    def called(self, text: str) -> list[str]:
        """The student with this id, or else those with this username, number or email address."""
        if text in self.students:
            return [text]
        return [student for student in self.students if text.casefold() in self._ids(student)]

    def look_up(self, people: Iterable[Person]) -> dict[Person, list[str]]:
        """Whom a TA may mean: by any id under any heading or, failing that, by name."""
        ids = _Index((student, self._ids(student)) for student in self.students)
        names = _Index((s, spellings(self.name(s) or s)) for s in self.students)

        def candidates(person: Person) -> Iterable[str]:
            for kind, value in person.keys.items():
                by_id = ids.find({value} if kind != "lms" else set())
                if found := by_id or self.owners([("lms", value)] * (kind in ("lms", "id"))):
                    return found
            named = names.find(person.spellings if person.name else set())
            return (student for student in named if self.could_be(person, student))

        return {person: sorted(candidates(person)) for person in people}

    def enter(self, people: Sequence[Person]) -> Matches:
        """Enter a roster. Its strangers become students, and are among those found."""
        matches = self.match(people)
        for person in people:
            if person not in matches.doubts:
                matches.found[person] = self.enter_one(person, matches.found.get(person))
        return matches

    def enter_one(self, person: Person, student: str | None) -> str:
        student = student or self.add(person.proposed_id)
        self.learn(person, student, rename=True)
        if not person.anonymous:
            self.vouch(student)
        return student

    def add(self, wanted: str) -> str:
        names = (wanted if n == 1 else f"{wanted}-{n}" for n in count(1))
        student = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(student.casefold())
        self.students[student] = Student(student)
        return student

    def learn(self, person: Person, student: str, *, rename: bool) -> None:
        for kind, value in person.keys.items():
            if "/" in kind or (kind, value) not in self._owners:
                self.bind((kind, value), student)
        known = self.students[student]
        if person.name and (rename or not self.name(student)):
            known = known._replace(first_name=person.first_name, last_name=person.last_name)
        self.students[student] = known._replace(email=person.keys.get("email", known.email))

    def could_be(self, person: Person, student: str) -> bool:
        """Whether no id of the person contradicts one of the same kind that the student has."""
        shared = {kind for kind, _ in self._keys[student]} & person.keys.keys()
        return all((kind, person.keys[kind]) in self._keys[student] for kind in shared)

    def match(self, people: Sequence[Person]) -> Matches:
        """By an id seen before, then by the same id under another heading, then by name."""
        matches = Matches()
        for person in people:
            if owners := self.owners(_lasting(person.keys.items())):
                matches.found[person] = owners[0]
        claimed = set(matches.found.values())
        for person in people:
            if (owners := self.owners(person.keys.items())) and owners[0] not in claimed:
                matches.found.setdefault(person, owners[0])
        for search in (self._by_id, self._by_hint, self._by_name):
            claimed = set(matches.found.values())
            rest = [p for p in people if p not in matches.found and p not in matches.doubts]
            options = search(rest, [s for s in self.students if s not in claimed]) if rest else {}
            options = {p: {s for s in options[p] if self.could_be(p, s)} for p in options}
            wanted = Counter(student for choice in options.values() for student in choice)
            for person, choice in options.items():
                if len(choice) == 1 and wanted[min(choice)] == 1:
                    matches.found[person] = min(choice)
                elif len(choice) == 1:
                    matches.doubts[person] = f"is one of several who could be {min(choice)}"
                elif choice:
                    matches.doubts[person] = f"could be {' or '.join(sorted(choice)[:6])}"
        self._doubt_strangers(people, matches)
        return matches

    def _doubt_strangers(self, people: Sequence[Person], matches: Matches) -> None:
        """Enrolling these could make two students of one."""
        known_by_name = any(
            self._keys[student] and not _firm(self._keys[student])
            for student in self.students.keys() - matches.found.values()
        )
        padded = _Index(
            (student, {i.lstrip("0") for i in self._ids(student) if i.isdigit() and i[0] == "0"})
            for student in self.students.keys() - matches.found.values()
        )
        knows_people = any(self.name(s) or _lasting(self._keys[s]) for s in self.students)
        names = Counter(spelling for person in people for spelling in person.spellings)
        for person in people:
            if person in matches.found or person in matches.doubts:
                continue
            keys = person.keys.items()
            lasting, firm = _lasting(keys), _firm(keys)
            if person.doubt:
                matches.doubts[person] = person.doubt
            elif person.anonymous and knows_people:
                matches.doubts[person] = "is anonymous; give a worksheet that shows the names"
            elif longer := sorted(padded.find(firm)):
                matches.doubts[person] = f"may be {longer[0]}, with the zeros at its start lost"
            elif not (lasting or firm) and any(names[each] > 1 for each in person.spellings):
                matches.doubts[person] = "has a namesake, and only the worksheet tells them apart"
            elif (
                known_by_name
                and not person.name
                and "lms" not in person.keys
                and len(lasting) == len(keys)
            ):
                matches.doubts[person] = "has no name beside it; export the file with names"

    def name(self, student: str) -> str:
        known = self.students[student]
        return f"{known.first_name or ''} {known.last_name or ''}".strip()

    def _ids(self, student: str) -> set[str]:
        return _firm(_lasting(self._keys[student])) | {student.casefold()}

    def _by_id(self, people: list[Person], free: list[str]) -> dict[Person, set[str]]:
        ids = _Index((student, self._ids(student)) for student in free)
        return {person: ids.find(_firm(person.keys.items())) for person in people}

    def _by_hint(self, people: list[Person], free: list[str]) -> dict[Person, set[str]]:
        """A hint counts if the names agree, or, with no name to check, if most hints fit."""
        ids = _Index((student, self._ids(student)) for student in free)
        hints = _Index((student, _hints(self._keys[student])) for student in free)
        options = {
            p: ids.find(_hints(p.keys.items())) | hints.find(_firm(p.keys.items())) for p in people
        }
        usual = 2 * sum(map(bool, options.values())) > min(len(people), len(free))

        def fits(person: Person, name: str) -> bool:
            return bool(person.spellings & spellings(name)) if person.name and name else usual

        return {p: {s for s in options[p] if fits(p, self.name(s))} for p in people}

    def _by_name(self, people: list[Person], free: list[str]) -> dict[Person, set[str]]:
        """A folder may be called by a name, so an id stands in for one on either side."""
        names = _Index((s, spellings(self.name(s) or s)) for s in free)
        return {p: {s for s in names.find(p.spellings) if p.name or self.name(s)} for p in people}


class _Index:
    def __init__(self, entries: Iterable[tuple[str, set[str]]]) -> None:
        self._students: dict[str, set[str]] = defaultdict(set)
        for student, terms in entries:
            for term in terms:
                self._students[term].add(student)

    def find(self, terms: set[str]) -> set[str]:
        return {student for term in terms for student in self._students.get(term, ())}
