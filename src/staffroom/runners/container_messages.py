"""What crosses a container's standard streams.

Requests are pickles. Replies are lines of JSON, from which the host builds only these types.
"""

import pickle
from dataclasses import dataclass
from typing import IO, Any

import msgspec

from staffroom.model.master import Master
from staffroom.model.result import Result
from staffroom.model.submission import Rules, Submission


@dataclass(frozen=True)
class Start:
    masters: list[Master]
    jobs: int | None


@dataclass(frozen=True)
class Job:
    number: int
    rules: Rules | None  # None: those of the job before
    submission: Submission


class Ready(msgspec.Struct, tag=True):
    width: int


class Done(msgspec.Struct, tag=True):
    number: int
    result: Result


class Failed(msgspec.Struct, tag=True):
    message: str


Reply = Ready | Done | Failed


def send_request(stream: IO[bytes], request: Start | Job) -> None:
    stream.write(pickle.dumps(request))
    stream.flush()


def receive_request(stream: IO[bytes]) -> Any:
    """None once the host has gone."""
    try:
        return pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return None


def send_reply(stream: IO[bytes], reply: Reply) -> None:
    stream.write(msgspec.json.encode(reply) + b"\n")
    stream.flush()


def receive_reply(stream: IO[bytes]) -> Reply | None:
    """None once the container has gone, or has sent something else."""
    try:
        return msgspec.json.decode(stream.readline(), type=Reply)
    except ValueError:
        return None
