"""Which of a notebook's statements can bear on which names, erring towards yes."""

from collections import defaultdict
from collections.abc import Iterable, Set

from staffroom.analysis.pycode import ANY_NAME, Names


def overlap(first: Set[str], second: Set[str]) -> bool:
    """Whether two sets of names may share one."""
    unknown = ANY_NAME in first or ANY_NAME in second
    return bool(first and second) if unknown else not first.isdisjoint(second)


class Flow:
    def __init__(self, statements: Iterable[Names]) -> None:
        self._reaches: dict[str, set[str]] = defaultdict(set)
        self._alters: dict[str, set[str]] = defaultdict(set)
        self._data: set[str] = set()  # names of objects that a call could change
        self._imported: set[str] = set()
        for statement in statements:
            if statement.kind == "import":
                self._imported |= statement.binds
            elif statement.kind in ("alias", "other"):
                self._data |= statement.binds
            if statement.defers or statement.kind == "alias":
                for name in statement.binds:
                    self._reaches[name] |= statement.reads
                    self._alters[name] |= statement.alters

    def used_by(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their functions read or that they are another name for."""
        found, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += self._reaches.get(name, ())
        return found

    def changed_by(self, statement: Names, surely: bool = False) -> set[str]:
        """What it may change without binding. `surely` leaves out data that it merely reads."""
        if statement.kind in ("import", "constant", "alias") or not statement.acts:
            return set()
        used = self.used_by(statement.reads)
        altered = set(statement.alters).union(*(self._alters.get(name, ()) for name in used))
        changed = altered - self._imported
        return (
            changed | used & {ANY_NAME} | (self.used_by(changed) if surely else used) & self._data
        )

    def behind(self, names: Iterable[str], among: Iterable[Names]) -> set[str]:
        """These names, and every name on which these statements may make their values depend."""
        effects = [(s.binds | self.changed_by(s), s.reads) for s in among if s.reads]
        found = set(names)
        while grown := [
            reads for effect, reads in effects if not reads <= found and overlap(effect, found)
        ]:
            found = found.union(*grown)
        return found
