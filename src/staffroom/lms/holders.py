"""Choose the member under whom a group's work is filed, so that it is graded and marked once."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from staffroom.lms.directory import Directory, Matches
from staffroom.lms.downloads import Download
from staffroom.lms.filing import AttemptStore
from staffroom.lms.people import Person
from staffroom.model.attempt import Collected
from staffroom.tables.spreadsheets import heading_key


def release_group_ids(
    directory: Directory, download: Download, filed: Mapping[str, Collected]
) -> set[str]:
    """Free the ids of groups that were once taken for students. Returns those students."""
    groups = {entry.label: heading_key(entry.group) for entry in download.attempts if entry.group}
    mistaken = set()
    for student in (filed.keys() & directory.students.keys()) - directory.listed():
        label, name = filed[student].owner, directory.name(student)
        if label in groups and (not name or heading_key(name).startswith(groups[label])):
            directory.unbind(student, label)
            mistaken.add(student)
    # A run that was killed may have moved their work already.
    names = set(groups.values())
    return mistaken | {
        s for s in directory.without_ids() if heading_key(directory.name(s) or s) in names
    }


def assign_holders(
    download: Download, matches: Matches, group_of: Mapping[str, str], filed: AttemptStore
) -> None:
    """Where several members have each handed in, each keeps their own, and results settle it."""
    members, entries = defaultdict(list), defaultdict(list)
    for student, group in sorted(group_of.items()):
        members[group].append(student)
    for entry in download.attempts:
        if group := entry.group or group_of.get(matches.found.get(entry, ""), ""):
            entries[group].append(entry)
    for group, own in entries.items():
        named = Counter(bool(entry.group) for entry in own)
        taken = {matches.found.get(entry) for entry in own}
        free = [member for member in members[group] if member not in taken]
        for entry in own:
            if entry.doubt or (entry.group and (named[True] > 1 or not free)):
                clash = "is not the only entry of that group"
                matches.doubts[entry] = entry.doubt or (
                    clash if members[group] else "has no known member"
                )
            elif entry.group:
                matches.found[entry] = min(free, key=lambda m: _rank(filed, m, entry, group))
            elif len(own) == 1 and not filed.has_folder(matches.found[entry]):
                holders = [m for m in free if _rank(filed, m, entry, group) < 2]
                matches.found[entry] = holders[0] if len(holders) == 1 else matches.found[entry]


def _rank(filed: AttemptStore, member: str, entry: Person, group: str) -> int:
    """Best is one who holds the group's earlier work, and worst one who holds another group's."""
    current = filed.current.get(member, Collected())
    if current.owner == entry.label or heading_key(current.name) == heading_key(group):
        return 0
    if member in filed.current or filed.has_folder(member):
        return 3 if current.name else 1
    return 2
