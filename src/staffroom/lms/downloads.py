"""Recognise which system a download is from, and sort its files into people's attempts."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath

from staffroom.lms.archives import Entry
from staffroom.lms.people import Person, safe_name, spellings, split_name
from staffroom.model.dates import moment
from staffroom.model.errors import StaffroomError
from staffroom.model.master import Master

PLAIN = "plain"
_MAX_RECEIPT_BYTES = 2**20
_PATTERNS = {
    "Moodle": r"(?P<stem>(?P<name>.*?)_(?P<id>\d+))_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    "Blackboard": r"(?P<stem>(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))"
    r"(?:\.txt|_(?P<file>.+))",
    "Brightspace": r"(?P<stem>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>(?:[^-]*\d{4}[^-]*?|\d{4}-\d\d-\d\d)\s\d{1,2}[:_.]?\d\d(?:\s?[AaPp]\.?[Mm]\.?)?))"
    r"(?: - (?P<file>.+))?",
    "Canvas": r"(?P<stem>(?:(?P<name>.*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|\d+))_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)",
}


@dataclass
class Attempt:
    stem: str  # how the LMS starts the names of its files, which feedback has to repeat
    entries: list[Entry] = field(default_factory=list)
    order: int = 0  # grows from attempt to attempt; 0 if the names do not tell
    clock: datetime | None = None  # in the LMS's zone, which it does not name
    late: bool = False
    receipt: bytes = b""


@dataclass
class Download:
    system: str
    attempts: dict[Person, list[Attempt]]  # the oldest first
    strays: list[Entry]


Named = list[tuple[re.Match[str], Entry]]


def clock_time(text: str) -> datetime:
    return moment(text, UTC, deadline=False).replace(tzinfo=None)


def sort_download(entries: list[Entry], master: Master, known: Collection[str]) -> Download:
    """`known` holds the ids and usernames met so far, in lower case."""
    plain = None
    while True:
        if download := _from_lms(entries, master.assignment, known):
            return download
        wrapped = len({e.parts[0] for e in entries}) == 1 and all(e.parts[1:] for e in entries)
        if plain is None and (not wrapped or _is_one_students(entries, master, known)):
            plain = entries
        if not wrapped:
            return _from_folders(plain or [], master)
        entries = [entry.at(*entry.parts[1:]) for entry in entries]


def _from_lms(entries: list[Entry], assignment: str, known: Collection[str]) -> Download | None:
    tops = {entry.parts[0] for entry in entries}
    for system, pattern in _PATTERNS.items():
        found = {top: match for top in tops if (match := re.fullmatch(pattern, top))}
        names = defaultdict(set)
        for match in found.values():
            names[match["id"]].add(match.groupdict().get("name"))
        # An id that goes with several names is not a person's: ada_2027_01_pca.ipynb.
        found = {top: match for top, match in found.items() if len(names[match["id"]]) == 1}
        if not found or (system == "Canvas" and 2 * len(found) < len(tops)):
            continue
        named = [(found[entry.parts[0]], entry) for entry in entries if entry.parts[0] in found]
        strays = [e for e in entries if e.parts[0] not in found and e.parts != ("index.html",)]
        if system == "Blackboard":
            return Download(system, _attempts(named, _blackboard(named, assignment, known)), strays)
        return Download(system, _attempts(named, _numbered(system, assignment)), strays)
    return None


def _attempts(named: Named, who: Callable[[re.Match[str]], Person]) -> dict[Person, list[Attempt]]:
    people: dict[str, Person] = {}
    attempts: dict[Person, dict[str, Attempt]] = defaultdict(dict)
    for match, entry in named:
        if match["id"] not in people:
            people[match["id"]] = who(match)
        own, facts = attempts[people[match["id"]]], match.groupdict()
        # Canvas gives one attempt a person, so files that differ in the mark are two attempts.
        if (attempt := own.get(match["stem"])) is None:
            attempt = own[match["stem"]] = Attempt(match["stem"], late=bool(facts.get("late")))
            if facts.get("time"):
                attempt.clock = _time_in(match)
                attempt.order = int(f"{attempt.clock:%Y%m%d%H%M%S}")
        attempt.order = max(attempt.order, int(facts.get("upload") or 0))
        if _is_receipt(match, entry):
            attempt.receipt = entry.read()
        else:
            parts = (*filter(None, [match["file"]]), *entry.parts[1:])
            attempt.entries.append(entry.at(*(parts or entry.parts)))
    return {p: sorted(own.values(), key=lambda a: a.order) for p, own in attempts.items()}


def _time_in(match: re.Match[str]) -> datetime:
    try:
        if "_attempt_" in match["stem"]:
            return datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        return clock_time(re.sub(r"(\d\d?)[:_.]?(\d\d)(\D*)$", r"\1:\2\3", match["time"]))
    except ValueError as error:
        raise StaffroomError(
            f"The date in `{match.string}` cannot be read. Set your language in the LMS to "
            "English, and download again."
        ) from error


def _numbered(system: str, assignment: str) -> Callable[[re.Match[str]], Person]:
    def who(match: re.Match[str]) -> Person:
        if match["id"].startswith("anon_"):
            doubt = "is anonymous; download again once Canvas shows the names"
            return Person({f"anonymous/{assignment}": match["id"]}, doubt=doubt)
        keys = {f"moodle/{assignment}" if system == "Moodle" else "lms": match["id"]}
        return Person(keys, *split_name(match["name"] or ""))

    return who


def _is_receipt(match: re.Match[str], entry: Entry) -> bool:
    return entry.parts == (f"{match['stem']}.txt",) and entry.size < _MAX_RECEIPT_BYTES


def _blackboard(
    named: Named, assignment: str, known: Collection[str]
) -> Callable[[re.Match[str]], Person]:
    """Its names start with `<title>_<username>`, and both may hold underscores."""
    starts, names, logins = {match["id"] for match, _ in named}, {}, set(known)
    for match, entry in named:
        if _is_receipt(match, entry):
            text = entry.read().decode(errors="replace")
            if line := re.match(r"[^:\n]*: *(.*) \((.+)\)\s", text):
                names[match["id"]] = line[1]
                logins.add(line[2].casefold())
    first = min(starts)
    cuts = [m.end() for m in re.finditer("_", first)]
    cuts = [cut for cut in cuts if all(start.startswith(first[:cut]) for start in starts)]
    if not cuts:
        raise StaffroomError("This download mixes several assignments. Download each by itself.")

    def evidence(cut: int) -> tuple[int, bool, bool]:
        """Then the longer of two known usernames wins, and failing all, the longer title."""
        hits = sum(start[cut:].casefold() in logins for start in starts)
        ours = bool(spellings(first[:cut]) & spellings(assignment))
        return hits, ours, not hits and len(starts) > 1 and cut == cuts[-1]

    best = max(cuts, key=evidence)
    if cuts[1:] and not any(evidence(best)):
        raise StaffroomError(
            f"It is not clear where the username starts in `{first}`. "
            "Add --roster with Blackboard's grade file."
        )
    return lambda match: Person(
        {"login": match["id"][best:].casefold()}, *split_name(names.get(match["id"], ""))
    )


def _course_names(master: Master) -> set[str]:
    return {master.assignment, *(notebook.name for notebook in master.notebooks), "lowrank"}


def _owner(entry: Entry) -> str:
    return entry.parts[0] if entry.parts[1:] else PurePosixPath(entry.parts[0]).stem


def _is_one_students(entries: list[Entry], master: Master, known: Collection[str]) -> bool:
    """Whether the only folder here is a student's, and not a wrapper around the class."""
    top, inside = entries[0].parts[0], {_owner(e.at(*e.parts[1:])) for e in entries}
    if top in _course_names(master):
        return False
    if top.casefold() in known or inside & _course_names(master):
        return True
    loose = all(len(entry.parts) == 2 for entry in entries)
    notebooks = [entry for entry in entries if entry.parts[-1].endswith((".ipynb", ".zip"))]
    return loose and len(notebooks) < 2 and not any(name.casefold() in known for name in inside)


def _from_folders(entries: list[Entry], master: Master) -> Download:
    grouped, strays, ours = defaultdict(list), [], _course_names(master)
    title = "|".join(map(re.escape, sorted(ours, key=len, reverse=True)))
    titles = rf"(?i)^(?:{title})[ _-]+(?=.*[^\W\d])|[ _-]+(?:{title})$"  # ada_02-pca.ipynb is ada's
    for entry in entries:
        if entry.parts[0].startswith(".") or _owner(entry) in ours:
            strays.append(entry)
        else:
            grouped[re.sub(titles, "", _owner(entry)) or _owner(entry)].append(entry)
    attempts = {}
    for name, own in grouped.items():
        work = any(e.parts[1:] or e.parts[0].lower().endswith((".ipynb", ".zip")) for e in own)
        person = Person(
            {f"folder/{master.assignment}": name},
            *split_name("" if name == safe_name(name) else name),
            doubt="" if work else "is not a folder, a notebook or a zip",
        )
        attempts[person] = [Attempt(name, [e.at(*(e.parts[1:] or e.parts)) for e in own])]
    return Download(PLAIN, attempts, strays)
