"""What a workspace says of one of the student's names, or of one call."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Value:
    """A result, as `packing` makes it."""

    outline: bytes
    data: bytes


@dataclass(frozen=True)
class CallsBack:
    """The student's code calls a function that the check lent it, and waits for `Resume`."""

    function: int
    arguments: Value


@dataclass(frozen=True)
class Function:
    """The name is of something that can be called."""

    classes: list[str]  # the names of its class and that one's bases


@dataclass(frozen=True)
class Undefined:
    """Nothing has that name."""


@dataclass(frozen=True)
class Blank:
    name: str  # what is still as it was handed out: the answer, or something that it calls


@dataclass(frozen=True)
class Leftover:
    name: str  # a function with code of its own that still stops at its placeholder


@dataclass(frozen=True)
class Raised:
    description: str
    classes: list[str] = field(default_factory=list)  # the exception's, from the nearest
    message: str = ""


@dataclass(frozen=True)
class Banned:
    name: str


@dataclass(frozen=True)
class Changed:
    parameter: str


Reply = Value | CallsBack | Function | Undefined | Blank | Leftover | Raised | Banned | Changed
