"""The messages as bytes: each is its length, the number of its kind, and then MessagePack.

A child is not trusted. Its messages decode only as the types that `messages` declares, whose lists
are bounded, so none takes much more memory than its length.
"""

import struct
from collections.abc import Iterator
from typing import Any, get_args

import msgspec

from lowrank.checks.replies import Reply
from staffroom.sandbox.messages import Answered, Exhausted, Message, Ran, Request, Setup

MAX_MESSAGE_BYTES = 128 * 2**20

_HEADER = struct.Struct("<IB")
_ANSWERS: dict[type, Any] = {r: Answered[r] for r in get_args(Reply)}  # type: ignore[valid-type]
_FROM_A_CHILD = {Exhausted: Exhausted, Ran: Ran} | _ANSWERS
_KINDS = _FROM_A_CHILD | {kind: kind for kind in (Setup, *get_args(Request))}
_NUMBERS = {kind: number for number, kind in enumerate(_KINDS)}
_DECODERS = [msgspec.msgpack.Decoder(declared) for declared in _KINDS.values()]


def _without_surrogates(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_surrogates(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_without_surrogates(part) for part in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def pack(message: Message) -> bytes:
    try:
        body = msgspec.msgpack.encode(message)
    except UnicodeEncodeError:
        fields = msgspec.to_builtins(message, builtin_types=[bytes])
        body = msgspec.msgpack.encode(_without_surrogates(fields))
    kind = type(message.reply if isinstance(message, Answered) else message)
    return _HEADER.pack(len(body), _NUMBERS[kind]) + body


class Unpacker:
    """Feed it bytes as they come, and iterate for the messages that are whole."""

    def __init__(self, trusted: bool = False) -> None:
        self._decoders = _DECODERS if trusted else _DECODERS[: len(_FROM_A_CHILD)]
        self._received = bytearray()

    def feed(self, received: bytes) -> None:
        self._received += received

    def __iter__(self) -> Iterator[Any]:
        while len(self._received) >= _HEADER.size:
            length, number = _HEADER.unpack_from(self._received)
            if length > MAX_MESSAGE_BYTES or number >= len(self._decoders):
                raise ValueError("not a message")
            if len(self._received) < (end := _HEADER.size + length):
                return
            body = self._received[_HEADER.size : end]
            del self._received[:end]
            yield self._decoders[number].decode(body)
