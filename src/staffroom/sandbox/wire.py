"""The messages as bytes: MessagePack, with arrays and complex numbers.

A child is not trusted, so each field of a message must be of its declared type.
"""

from collections.abc import Callable
from inspect import get_annotations
from typing import Any, Literal, get_args, get_origin

import msgpack
import numpy as np

from lowrank.checks.plain import NUMERIC_KINDS
from staffroom.sandbox.messages import Message

MAX_MESSAGE_BYTES = 128 * 2**20
_ARRAY, _COMPLEX = 1, 2
_MAX_TEXT = 400  # characters in a field from a child
_KIND = b"kind"  # plain data has no bytes for a key
_KINDS = {kind.__name__: kind for kind in get_args(Message)}


def _encode(value: Any) -> Any:
    if type(value).__name__ in _KINDS:
        return {_KIND: type(value).__name__, **vars(value)}
    if isinstance(value, np.ndarray | complex):
        array = np.asarray(value)
        body = msgpack.packb([array.dtype.str, array.shape, array.tobytes()])
        return msgpack.ExtType(_COMPLEX if isinstance(value, complex) else _ARRAY, body)
    raise TypeError(f"{type(value).__name__} is not plain data")


def _decode(code: int, body: bytes) -> Any:
    name, shape, content = msgpack.unpackb(body)
    if not isinstance(name, str) or len(name) > 4 or np.dtype(name).kind not in NUMERIC_KINDS:
        raise ValueError("not an array of numbers")
    array = np.frombuffer(content, name).reshape(shape).copy()
    return complex(array) if code == _COMPLEX else array


def _recogniser(declared: Any) -> Callable[[Any], bool]:
    origin, parts = get_origin(declared), get_args(declared)
    if origin is Literal:
        return lambda value: isinstance(value, str) and value in parts
    if origin is list:
        fits = _recogniser(parts[0])
        return lambda value: isinstance(value, list) and all(map(fits, value))
    return lambda value: isinstance(value, declared)


_RECOGNISERS = {
    kind: {name: _recogniser(declared) for name, declared in get_annotations(kind).items()}
    for kind in _KINDS.values()
}


def _message(fields: dict[Any, Any], trusted: bool) -> Any:
    if _KIND not in fields:
        return fields
    kind = _KINDS[fields.pop(_KIND)]
    for name, value in () if trusted else fields.items():
        if not _RECOGNISERS[kind][name](value):
            raise ValueError(f"`{name}` is of another type")
        if isinstance(value, str) and kind.__annotations__[name] is not object:
            fields[name] = value[:_MAX_TEXT]
    return kind(**fields)


def pack(message: Message) -> bytes:
    return bytes(msgpack.packb(message, default=_encode, unicode_errors="replace"))


def unpacker(trusted: bool = False) -> msgpack.Unpacker:
    return msgpack.Unpacker(
        ext_hook=_decode,
        object_hook=lambda fields: _message(fields, trusted),
        strict_map_key=False,
        read_size=2**14,
        max_buffer_size=MAX_MESSAGE_BYTES,
        max_array_len=2**21,
        max_map_len=2**20,
    )
