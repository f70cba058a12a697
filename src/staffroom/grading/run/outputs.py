"""What a child or a saved notebook says that a cell showed, checked and made notebook outputs.

Rich ones are still as they came: `Sanitiser.output` makes them harmless.
"""

import base64
import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from staffroom.grading.read import Saved
from staffroom.grading.trace import CellRun, TestRun
from staffroom.model.answer import Output
from staffroom.sandbox.capture import MAX_CELL_CHARACTERS, PICTURES, RICH_TEXT, Capture
from staffroom.sandbox.messages import MAX_OUTPUTS, Ran
from staffroom.sandbox.supervisor import Crashed

_SAVED_KINDS = {"text/plain", *PICTURES, *RICH_TEXT}


def text_output(text: str) -> Output:
    return {"output_type": "stream", "name": "stdout", "text": text}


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


def cell_run(ran: Ran) -> CellRun:
    errors = [
        replace(error, name=error.name[:60] if error.name.isidentifier() else "Error")
        for error in ran.errors
    ]
    return CellRun(
        list(map(_output, ran.outputs)),
        errors,
        capped=ran.capped,
        unavailable=ran.unavailable,
    )


def test_run(ran: Ran) -> TestRun:
    line = ran.errors[0].line if ran.errors else 0
    return TestRun(
        **vars(cell_run(ran)), line=line, value=ran.value, wrote_to_stderr=ran.complained
    )


def saved_outputs(saved: Saved) -> list[Output]:
    """Those that are sound."""
    capture = Capture(math.inf)
    for output in saved.outputs[:MAX_OUTPUTS]:
        with suppress(TypeError, ValueError):
            if isinstance(data := output.get("data"), dict):
                capture.show({kind: "".join(data[kind]) for kind in data.keys() & _SAVED_KINDS})
            elif "ename" in output:
                capture.write(f"{output['ename']}: {output.get('evalue', '')}\n")
            else:
                capture.write("".join(output.get("text", "")))
    return list(map(_output, capture.outputs))
