"""What a workspace says of one of the student's names, or of one call."""

from dataclasses import dataclass

MAX_TEXT = 400


class Brief:
    """A dataclass whose texts are cut short wherever it is built, since a student chose them."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, str):
                vars(self)[name] = value[:MAX_TEXT].encode(errors="replace").decode()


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
class Function(Brief):
    """The name is of something that can be called."""

    classes: str  # the names of its class and that one's bases, between spaces


@dataclass(frozen=True)
class Undefined:
    """Nothing has that name."""


@dataclass(frozen=True)
class Blank(Brief):
    name: str  # what is still as it was handed out: the answer, or something that it calls


@dataclass(frozen=True)
class Leftover(Brief):
    name: str  # a function with code of its own that still stops at its placeholder


@dataclass(frozen=True)
class Raised(Brief):
    description: str
    classes: str = ""  # the exception's, as for `Function`
    message: str = ""
    unworded: str = ""  # if the student wrote the message, the description without it


@dataclass(frozen=True)
class Banned(Brief):
    name: str


@dataclass(frozen=True)
class Changed(Brief):
    parameter: str


Reply = Value | CallsBack | Function | Undefined | Blank | Leftover | Raised | Banned | Changed
