"""What a child says that a cell showed, checked and turned into inert notebook outputs."""

import base64
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from staffroom.sandbox.capture import MAX_CELL_CHARACTERS, PICTURES
from staffroom.sandbox.supervisor import Crashed

Output = dict[str, Any]


class Error(NamedTuple):
    name: str
    text: str
    line: int
    by_test: bool  # raised by a test's own statement, not by something that it called

    def __str__(self) -> str:
        return f"{self.name}: {self.text}".rstrip(": ")


@dataclass
class Shown:
    outputs: list[Output] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    capped: bool = False
    stops: list[str] = field(default_factory=list)  # why statements were left out
    value: str | None = None  # a test's last expression
    complained: bool = False  # a test itself wrote to stderr


def text_output(text: str) -> Output:
    return {"output_type": "stream", "name": "stdout", "text": text}


def error_output(name: str, text: str) -> Output:
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": [text]}


def size(output: Output) -> int:
    return len(output.get("text", "")) + sum(map(len, output.get("data", {}).values()))


def _output(output: Any) -> Output:
    match output:
        case {"text": str(text)}:
            return text_output(text[:MAX_CELL_CHARACTERS])
        case {"kind": str(kind), "picture": bytes(picture)} if kind in PICTURES:
            data = {kind: base64.b64encode(picture).decode(), "text/plain": "<Figure>"}
            return {"output_type": "display_data", "data": data, "metadata": {}}
    raise Crashed


def _error(error: Any) -> Error:
    match error:
        case {"name": str(name), "text": str(text), "line": int(line), "by_test": bool(by_test)}:
            return Error(name[:60] if name.isidentifier() else "Error", text[:400], line, by_test)
    raise Crashed


def read_shown(reply: Any) -> Shown:
    match reply:
        case {"outputs": list(outputs), "errors": list(errors), "capped": bool(capped)}:
            value = reply.get("value")
            return Shown(
                [_output(output) for output in outputs[:1000]],
                [_error(error) for error in errors[:10]],
                capped or len(outputs) > 1000,
                value=value[:400] if isinstance(value, str) else None,
                complained=reply.get("complained") is True,
            )
    raise Crashed
