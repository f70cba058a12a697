"""What a child says that a cell showed, checked and turned into notebook outputs.

Rich ones are still as the child sent them: `Showcase.output` makes them harmless.
"""

import base64
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from staffroom.sandbox.capture import MAX_CELL_CHARACTERS, PICTURES, RICH_TEXT, Capture
from staffroom.sandbox.messages import Error, Ran
from staffroom.sandbox.supervisor import Crashed

Output = dict[str, Any]
_SAVED_KINDS = {"text/plain", *PICTURES, *RICH_TEXT}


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


def _display(kind: str, content: str, plain: str) -> Output:
    data = {kind: content, "text/plain": plain}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _output(output: Any) -> Output:
    match output:
        case {"text": str(text)}:
            return text_output(text[:MAX_CELL_CHARACTERS])
        case {"kind": str(kind), "picture": bytes(picture)} if kind in PICTURES:
            return _display(kind, base64.b64encode(picture).decode(), "<Figure>")
        case {"kind": str(kind), "rich": str(rich), "plain": str(plain)} if kind in RICH_TEXT:
            return _display(kind, rich, plain[:MAX_CELL_CHARACTERS])
    raise Crashed


def saved_output(bundle: dict[str, Any]) -> Output | None:
    """The picture or rich text in an output that a student's notebook holds, if it is sound."""
    capture = Capture(math.inf)
    with suppress(TypeError, ValueError):
        capture.show({kind: "".join(bundle[kind]) for kind in bundle.keys() & _SAVED_KINDS})
    return next((_output(output) for output in capture.outputs if "kind" in output), None)


def read_shown(ran: Ran) -> Shown:
    return Shown(
        [_output(output) for output in ran.outputs[:1000]],
        [
            replace(e, name=e.name[:60] if e.name.isidentifier() else "Error")
            for e in ran.errors[:10]
        ],
        ran.capped or len(ran.outputs) > 1000,
        value=ran.value,
        complained=ran.complained,
    )
