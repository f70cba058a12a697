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

    def _earned(self, ticks: Collection[str], out_of: float) -> float:
        if self.counts_down:
            return out_of
        return min(sum(i.points for i in self.items if i.points > 0 and i.id in ticks), out_of)

    def score(self, ticks: Collection[str], out_of: float) -> float:
        """What is earned, up to the question's points, and then less the deductions."""
        deducted = sum(-i.points for i in self.items if i.points < 0 and i.id in ticks)
        return float(max(round(self._earned(ticks, out_of) - deducted, 6), 0))

    @property
    def earning(self) -> Ticks:
        """The items that earn points."""
        return tuple(item.id for item in self.items if item.points > 0)

    def full_marks(self, out_of: float) -> Ticks | float:
        """Every item that earns points. Only where no item is worth anything is it a score."""
        return self.earning if self.earning or self.counts_down else out_of

    def zero(self) -> Ticks | float:
        """No items, where that earns nothing."""
        return () if self.earning else 0

    def falls_short(self, out_of: float) -> float | None:
        """The most that the items earn, if that is less than the question's points."""
        most = self.score(self.earning, out_of)
        return most if self.earning and most < round(out_of, 6) else None

    @property
    def unpublished(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if not item.published)

    def published_as_worded(self) -> "Rubric":
        items = (item._replace(published=item.published or item.text) for item in self.items)
        return Rubric(tuple(items), self.scheme)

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
