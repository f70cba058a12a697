"""Merge our changes to a lesson into an instructor's copy. Theirs win where both changed."""

import copy
import json
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

import nbformat

from staffroom.model import ipynb
from staffroom.model.digests import Files
from staffroom.model.ipynb import Node

# What running or saving a notebook changes, with nobody having edited it.
_INCIDENTAL = ("collapsed", "scrolled", "execution", "trusted", "checksum", "cell_type", "vscode")


class Unmergeable(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Conflict:
    place: str
    theirs: str  # which stands
    ours: str


@dataclass
class Merge:
    files: dict[str, bytes] = field(default_factory=dict)
    changes: list[str] = field(default_factory=list)  # ours, as taken
    conflicts: list[Conflict] = field(default_factory=list)
    edited: bool = False  # whether the instructor has changed anything

    def choose(self, place: str, base: Any, ours: Any, theirs: Any) -> Any:
        """One value of three, where None stands for none. Tables merge key by key."""
        self.edited |= theirs != base
        if ours in (base, theirs):
            return theirs
        if all(isinstance(each, dict) for each in (base, ours, theirs)):
            chosen = {
                key: self.choose(f"{place} > {key}", base.get(key), ours.get(key), theirs.get(key))
                for key in theirs | ours
            }
            return {key: value for key, value in chosen.items() if value is not None}
        if all(isinstance(each, set) for each in (base, ours, theirs)):  # tags
            self.changes.append(f"changed: {place}")
            return (theirs | (ours - base)) - (base - ours)
        if theirs != base:
            self.conflicts.append(Conflict(place, _shown(theirs), _shown(ours)))
            return theirs
        verb = "added" if base is None else "removed" if ours is None else "changed"
        self.changes.append(f"{verb}: {place}")
        return ours


def _shown(value: Any) -> str:
    if isinstance(value, bytes):
        return "(a binary file)" if b"\0" in value else value.decode(errors="replace")
    if isinstance(value, dict) and "source" in value:
        return str(value["source"])
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def merged(base: Files, ours: Files, theirs: Files) -> Merge:
    merge = Merge()
    for name in sorted({*base, *ours, *theirs}):
        versions = [each.get(name) for each in (base, ours, theirs)]
        if name.endswith(".ipynb") and all(name in each for each in (base, ours, theirs)):
            merge.files[name] = _notebook(merge, name, base[name], ours[name], theirs[name])
            continue
        plain = [each and each.replace(b"\r\n", b"\n") for each in versions]  # git may convert them
        if name.endswith(".py") and (both := _by_lines(*plain)):
            merge.files[name], merge.edited = both, True
            merge.changes += [f"changed: {name}"] if both != plain[2] else []
            continue
        chosen = merge.choose(name, *plain)
        if (content := versions[2] if chosen == plain[2] else versions[1]) is not None:
            merge.files[name] = content
    return merge


def _by_lines(base: bytes | None, ours: bytes | None, theirs: bytes | None) -> bytes | None:
    """Both sets of changes to a bank or to templates, if there are two and they do not overlap."""
    if not (base and ours and theirs) or len({base, ours, theirs}) < 3:
        return None
    lines = base.splitlines()
    edits = {
        (start, end, tuple(new[first:last]))
        for new in (ours.splitlines(), theirs.splitlines())
        for kind, start, end, first, last in SequenceMatcher(None, lines, new).get_opcodes()
        if kind != "equal"
    }
    result, place = [], 0
    for start, end, replacement in sorted(edits):
        if start < place:
            return None
        result += [*lines[place:start], *replacement]
        place = end
    return b"\n".join([*result, *lines[place:], b""])


def _read(name: str, content: bytes) -> tuple[dict[str, Node], Node]:
    """The cells by id, less what is incidental, and the notebook's metadata."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)
        document = json.loads(json.dumps(notebook))
    except Exception as error:
        raise Unmergeable(f"{name} cannot be read ({str(error)[:100]})") from error
    cells: dict[str, Node] = {}
    for number, cell in enumerate(document["cells"]):
        metadata = cell["metadata"]
        for table in (metadata, metadata.get("nbgrader", {})):
            for key in _INCIDENTAL:
                table.pop(key, None)
        metadata["tags"] = set(metadata.get("tags", ()))
        own = cell.get("id")
        cells[own if own and own not in cells else f"cell-{number}"] = {
            "type": cell["cell_type"],
            "source": cell["source"],
            "metadata": metadata,
            "attachments": cell.get("attachments", {}),
        }
    return cells, document["metadata"]


def _with_known_ids(theirs: dict[str, Node], base: dict[str, Node]) -> dict[str, Node]:
    """Cutting and pasting gives a cell a new id, but leaves its grade id and its text."""

    def mark(cell: Node) -> str:
        return str(cell["metadata"].get("nbgrader", {}).get("grade_id") or cell["source"])

    lost = {mark(cell): cell_id for cell_id, cell in base.items() if cell_id not in theirs}
    return {i if i in base else lost.pop(mark(cell), i): cell for i, cell in theirs.items()}


def _notebook(merge: Merge, name: str, *contents: bytes) -> bytes:
    (base, then), (ours, now), (theirs, own) = (_read(name, content) for content in contents)
    theirs, before = _with_known_ids(theirs, base), len(merge.changes)
    cells = {
        i: merge.choose(f"cell `{i}`", base.get(i), ours.get(i), theirs.get(i))
        for i in theirs | ours
    }
    merge.edited |= list(theirs) != list(base)
    # Jupyter rewrites the kernel's name and version on every save.
    of_kernel = {key: own.pop(key) for key in ("kernelspec", "language_info") if key in own}
    then, now = ({k: each[k] for k in each.keys() - of_kernel.keys()} for each in (then, now))
    metadata = merge.choose("the notebook's metadata", then, now, own) | of_kernel
    shared = [
        [i for i in each if i in base and i in ours and i in theirs]
        for each in (base, ours, theirs)
    ]
    leading, other = (theirs, ours)
    if merge.choose("the order of the cells", *shared) != shared[2]:
        leading, other = ours, theirs
    if len(merge.changes) == before:
        return contents[2]
    order = _interleaved(list(leading), list(other))
    nodes = [_node(i, cells[i]) for i in order if cells[i]]
    return ipynb.to_bytes(ipynb.document(nodes, metadata), for_git=True)


def _interleaved(leading: list[str], other: list[str]) -> list[str]:
    """`leading`, with each id that it lacks after the one that it follows in `other`."""
    order = list(leading)
    for number, cell_id in enumerate(other):
        if cell_id not in order:
            order.insert(order.index(other[number - 1]) + 1 if number else 0, cell_id)
    return order


def _node(cell_id: str, cell: Node) -> Node:
    metadata = copy.copy(cell["metadata"])
    if tags := sorted(metadata.pop("tags")):
        metadata["tags"] = tags
    return ipynb.cell_node(cell_id, cell["type"], cell["source"], metadata, cell["attachments"])
