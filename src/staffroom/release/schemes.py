"""What a master tells markers about one cell: the model answer, and the scheme with its items."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from staffroom.model.master import Cell, Master
from staffroom.model.rubric import Item, Rubric
from staffroom.release.findings import Finding
from staffroom.release.markers import Markers

_ITEM = re.compile(
    r"""(?P<indent>\s*)(?:(?:[-*+•]|\d+[.)])\s+)?[*_]*(?P<open>[(\[])?
    (?P<points>[-−+]?(?:\d+(?:[.,]\d+)?|\.\d+))\s*(?:points?|marks?|pts?\.?)
    (?(open)[)\]][*_]*\s*:?|[*_]*\s*(?::|[-–—]+\s))[*_]*\s*(?P<text>\S.*)""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Guide:
    model: str
    scheme: str
    guidance: str  # the scheme's lines that are no item
    rubric: Rubric


def guide(master: Master, cell: Cell) -> Guide:
    markers = Markers.of(master)
    model = markers.without(cell.source, "mark scheme") if cell.role == "answer" else ""
    model = "\n".join(text for _, text in markers.split(model, "solution"))
    scheme = "\n".join(markers.regions(cell.source, "mark scheme"))
    if cell.type == "code":
        scheme = re.sub(r"(?m)^[ \t]*#+ ?", "", scheme)
    return Guide(model, scheme, *read_scheme(scheme))


def read_scheme(scheme: str) -> tuple[str, Rubric]:
    """The guidance, and the items. A line indented under an item goes on with it."""
    items: list[Item] = []
    guidance, item_indent = [], None
    for line in scheme.split("\n"):
        if found := _ITEM.fullmatch(line):
            points = float(found["points"].replace(",", ".").replace("−", "-"))
            items.append(Item(f"s{len(items) + 1}", points, found["text"].strip()))
            item_indent = len(found["indent"])
        elif item_indent is not None and line.strip() and not line[: item_indent + 1].strip():
            items[-1] = items[-1]._replace(text=f"{items[-1].text} {line.strip()}")
        else:
            guidance.append(line)
            item_indent = None
    return "\n".join(guidance).strip(), Rubric(tuple(items), scheme)


def scheme_findings(master: Master) -> Iterator[Finding]:
    """Schemes that do not fit their question's points, as when only the points were changed."""
    for _, cell in master.scored():
        rubric, points = guide(master, cell).rubric, cell.points or 0
        largest = max((abs(item.points) for item in rubric.items), default=0)
        if (most := rubric.falls_short(points)) is not None:
            fault = f"the items of its mark scheme earn only {most:g} of its {points:g} points"
        elif largest > points:
            fault = f"its mark scheme has an item of {largest:g} points, but it has only {points:g}"
        else:
            continue
        yield Finding(
            "suspect",
            f"cell `{cell.grade_id}`: {fault}. Change the items, or the points.",
            f"the mark scheme of {cell.grade_id}, out of {points:g}",
        )
