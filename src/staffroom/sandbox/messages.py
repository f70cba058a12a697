"""All that the grader and a child say to each other."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypedDict, TypeVar

from msgspec import Meta

from lowrank.checks.replies import Brief, Reply

MAX_OUTPUTS = 1000  # of one cell
MAX_ERRORS = 10

CellRole = Literal["provided", "answer", "extra"]
R = TypeVar("R", bound=Reply)


@dataclass(frozen=True)
class Guards:
    """What the child's `Shadows` and `Patches` must know: names, and never code."""

    used_as_code: list[str] = field(default_factory=list)
    graded: list[str] = field(default_factory=list)
    modules: list[str] | None = None  # None where no test runs in the child
    harmless_stderr: str = ""  # a pattern
    used_by_solutions: list[str] = field(default_factory=list)  # of the modules
    bound_by_solutions: list[str] = field(default_factory=list)  # imports too, and perhaps "*"


@dataclass(frozen=True)
class Manner:
    """How a child is to run a notebook."""

    guards: Guards
    repairing: bool  # whether to undo accidents, or to behave as a kernel would
    python: tuple[int, int] | None = None  # the version that saved the notebook


@dataclass(frozen=True)
class Setup:
    scratch: str  # all that the child may write to
    folder: str  # where the notebook stands, under that
    limits: dict[str, Any]
    manner: Manner


@dataclass(frozen=True)
class RunCell:
    source: str
    role: CellRole
    reads: list[str]
    skip: list[int]  # statements to leave out


@dataclass(frozen=True)
class RunTest:
    compiled: list[bytes]
    reads: list[str]
    released: str  # for IPython's history


@dataclass(frozen=True)
class CallFunction:
    """A request of a check's, as `lowrank.checks.workspace` reads it."""

    name: str
    pickled_call: bytes


@dataclass(frozen=True)
class Exhausted:
    """The child has no memory left with which to reply."""


@dataclass(frozen=True)
class Unavailable(Brief):
    """Something that the student's own computer may have had, and the grader has not."""

    kind: Literal["module", "file", "network", "permission", "keyboard", "version", "disk"]
    name: str = ""
    path: str = ""  # of the file that would supply it


@dataclass(frozen=True)
class Error(Brief):
    name: str
    text: str
    line: int
    by_test: bool  # raised by a test's own statement, not by something that it called
    out_of_memory: bool
    unavailable: Unavailable | None

    def __str__(self) -> str:
        return f"{self.name}: {self.text}".rstrip(": ")


Errors = Annotated[list[Error], Meta(max_length=MAX_ERRORS)]


class CapturedOutput(TypedDict, total=False):
    """One output, as `Capture` keeps it."""

    text: str
    kind: str
    picture: bytes
    rich: str
    plain: str


@dataclass(frozen=True)
class Ran(Brief):
    """The reply to RunCell or RunTest."""

    outputs: Annotated[list[CapturedOutput], Meta(max_length=MAX_OUTPUTS)]
    capped: bool
    errors: Errors
    mishap: bool = False  # something happened that a repairing child would undo
    value: str | None = None  # a test's last expression
    complained: bool = False  # a test itself wrote to stderr
    unavailable: Unavailable | None = None  # that a cell met, or behind a name that a test reads


@dataclass(frozen=True)
class Answered(Generic[R]):
    """The reply to CallFunction."""

    reply: R
    errors: Errors
    unavailable: Unavailable | None  # behind the name


Request = RunCell | RunTest | CallFunction
Message = Request | Setup | Exhausted | Ran | Answered[Any]
