"""What happened when a notebook ran. These are facts: `decide` says what they are worth."""

from collections import defaultdict
from dataclasses import dataclass, field

from staffroom.model.answer import GradedCell, Output
from staffroom.sandbox.messages import Error, Unavailable


@dataclass
class CellRun:
    outputs: list[Output] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    stops: list[str] = field(default_factory=list)  # each completes "It ..."
    capped: bool = False
    unavailable: Unavailable | None = None  # the first thing that it needed and the grader lacks
    after_hidden_test: bool = False  # so that what it shows may tell of one

    def add(self, later: "CellRun") -> None:
        """Take in what a further part of the same cell did."""
        self.outputs += later.outputs
        self.errors += later.errors
        self.stops += later.stops
        self.capped |= later.capped
        self.unavailable = self.unavailable or later.unavailable
        self.after_hidden_test |= later.after_hidden_test


@dataclass(frozen=True)
class Complaint:
    """What a `@check` said of an answer that did not pass."""

    message: str
    hint: str = ""
    not_attempted: bool = False
    unclear: bool = False  # it could not tell which number was meant


@dataclass(frozen=True)
class Numbers:
    """Personal numbers as a check drew them."""

    student_id: str  # empty if none was typed
    texts: list[str]  # each question's, as the notebook would print them


@dataclass
class TestRun(CellRun):
    """One try of one test."""

    complaint: Complaint | None = None
    line: int = 0  # the furthest line of the test that was under way when it failed
    value: str | None = None  # what it ended in, which may be a score
    wrote_to_stderr: bool = False
    out_of_time: bool = False
    numbers: Numbers | None = None
    repaired: bool = False  # a second try: further down, or with accidents undone


@dataclass
class Trace:
    cells: dict[GradedCell, CellRun] = field(default_factory=dict)
    tests: dict[str, list[TestRun]] = field(default_factory=lambda: defaultdict(list))
    made: dict[str, bytes] = field(default_factory=dict)  # files for the notebooks that follow
