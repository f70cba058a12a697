"""What crosses a container's standard streams."""

import pickle
from dataclasses import dataclass, is_dataclass
from typing import IO, Any

from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission


@dataclass(frozen=True)
class Start:
    masters: list[Master]
    jobs: int | None


@dataclass(frozen=True)
class Ready:
    width: int


@dataclass(frozen=True)
class Job:
    number: int
    rules: Rules | None  # None: those of the job before
    submission: Submission


@dataclass(frozen=True)
class Done:
    number: int
    result: Result


@dataclass(frozen=True)
class Failed:
    message: str


class _DataOnly(pickle.Unpickler):
    """Builds plain data and nothing else, so that a container can make its host run nothing."""

    def find_class(self, module: str, name: str) -> Any:
        if (module == __name__ or module.startswith("staffroom.model.")) and "." not in name:
            found = super().find_class(module, name)
            if is_dataclass(found) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def send(stream: IO[bytes], message: Start | Ready | Job | Done | Failed) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """The next message, or None once the other end has gone or sent something else."""
    try:
        return _DataOnly(stream).load()
    except (EOFError, pickle.UnpicklingError):
        return None
