"""A rubric: the items that a marker ticks, and the score that they add up to."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

Ticks = tuple[str, ...]  # the ids of the items that an answer has


class Item(NamedTuple):
    id: str
    points: float  # negative for a deduction
    text: str  # for markers only
    published: str = ""  # the wording for students, who see no item that lacks one


class Credit(NamedTuple):
    """A published item, as one student's feedback shows it."""

    text: str
    points: float
    ticked: bool


@dataclass(frozen=True)
class Rubric:
    items: tuple[Item, ...] = ()
    scheme: str = ""  # the released mark scheme when the items were last set

    @property
    def counts_down(self) -> bool:
        """With deductions and nothing to earn, an answer starts from full marks."""
        points = [item.points for item in self.items]
        return min(points, default=0) < 0 and max(points) <= 0

    def score(self, ticks: Collection[str], out_of: float) -> float:
        start = out_of if self.counts_down else 0
        total = start + sum(item.points for item in self.items if item.id in ticks)
        return float(min(max(round(total, 6), 0), out_of))

    def ticks_for_full_marks(self, out_of: float) -> Ticks | None:
        """None if the items are alternatives, or fall short."""
        earned = [item for item in self.items if item.points > 0]
        exact = round(sum(item.points for item in earned) - out_of, 6) == 0
        return tuple(item.id for item in earned) if exact or self.counts_down else None

    def credits(self, ticks: Collection[str]) -> tuple[Credit, ...]:
        """The items earned and missed. A deduction or a remark shows only where it applies."""
        return tuple(
            Credit(item.published, item.points, item.id in ticks)
            for item in self.items
            if item.published and (item.points > 0 or item.id in ticks)
        )

    def to_json(self) -> str:
        items = [
            {"id": i.id, "points": i.points, "text": i.text, "published": i.published}
            for i in self.items
        ]
        return json.dumps({"items": items, "scheme": self.scheme})

    @classmethod
    def from_json(cls, text: str) -> "Rubric":
        stored = json.loads(text)
        return cls(tuple(Item(**item) for item in stored["items"]), stored["scheme"])
