"""What is remembered of one run of a test, and of its calls."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from lowrank.checks.outcome import Unfinished
from lowrank.checks.requests import Call

Place = tuple[str, tuple[int, ...]]  # a function's name, and the way into its result
Reader = Callable[[Any], Any]
EACH_VALUE = -1  # the step from a dict to any of its values


@dataclass
class Trial:
    """One run of one test. A rerun may alter each argument before a call, or each result after."""

    alter_argument: Reader = lambda argument: argument
    alter_result: Reader = lambda result: result
    label: str = ""
    arguments: list[Any] = field(default_factory=list)  # of the latest call
    results: list[tuple[Callable[..., Any], Call, Any]] = field(default_factory=list)
    places: dict[int, tuple[Any, Place]] = field(default_factory=dict)  # results and parts, by id
    readers: dict[Place, Reader] = field(default_factory=dict)
    spellings: dict[int, str] = field(default_factory=dict)  # how each tuple was typed, by id
    points: float | None = None  # partial credit
    fault: Unfinished | None = None  # which stands, even if the test catches it
    link: Any = None  # the `handles.Link` to the student's side

    def award(self, points: float) -> None:
        """The least that a test awards counts."""
        self.points = points if self.points is None else min(points, self.points)

    def locate(self, value: Any, name: str, path: tuple[int, ...]) -> None:
        self.places[id(value)] = value, (name, path)
        for part in value.values() if isinstance(value, dict) else ():
            self.locate(part, name, (*path, EACH_VALUE))

    def describe_input(self) -> str:
        shapes = [str(a.shape) for a in self.arguments if getattr(a, "shape", ())]
        listed = shapes and f"shape{'s' * (len(shapes) > 1)} {', '.join(shapes)}"
        return "; ".join(part for part in (self.label, listed) if part)


under_way: ContextVar[Trial | None] = ContextVar("under_way", default=None)


def given(label: str) -> None:
    """Describe the input of the calls that follow, for the message of a failure."""
    if trial := under_way.get():
        trial.label = label


def read_as(result: Any, reader: Reader, parts: Sequence[Any] = ()) -> None:
    """Note the form in which the test takes a result, so that the lesson can take it so too."""
    if (trial := under_way.get()) and id(result) in trial.places:
        _, (name, path) = trial.places[id(result)]
        trial.readers[name, path] = reader
        for index, part in enumerate(parts):
            trial.locate(part, name, (*path, index))
