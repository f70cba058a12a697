"""Messages between the grader and a child: MessagePack, with arrays and complex numbers."""

from typing import Any

import msgpack
import numpy as np

from lowrank.checks.plain import NUMERIC_KINDS

MAX_MESSAGE_BYTES = 128 * 2**20
_ARRAY, _COMPLEX = 1, 2


def _encode(value: Any) -> msgpack.ExtType:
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


def pack(message: Any) -> bytes:
    return bytes(msgpack.packb(message, default=_encode, unicode_errors="replace"))


def unpacker() -> msgpack.Unpacker:
    return msgpack.Unpacker(
        ext_hook=_decode,
        strict_map_key=False,
        read_size=2**14,
        max_buffer_size=MAX_MESSAGE_BYTES,
        max_array_len=2**21,
        max_map_len=2**20,
    )
