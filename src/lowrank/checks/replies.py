"""What a workspace says of one of the student's names, or of one call."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Value:
    value: object  # plain data


@dataclass(frozen=True)
class Function:
    """The name is of something that can be called."""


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
    unknown_name: bool = False


@dataclass(frozen=True)
class Banned:
    name: str


@dataclass(frozen=True)
class Changed:
    parameter: str


Reply = Value | Function | Undefined | Blank | Leftover | Raised | Banned | Changed
