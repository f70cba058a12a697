"""Collect what a cell shows, as notebook outputs of text and pictures alone."""

import base64
import io
import sys
from collections.abc import Callable
from typing import Any

MAX_CELL_CHARACTERS = 20_000
PICTURES = ("image/png", "image/jpeg")
TEST_FILENAME = "<test>"


class Capture:
    def __init__(self, picture_bytes: float) -> None:
        self._picture_room = picture_bytes
        self.begin()

    def begin(self) -> None:
        self.outputs: list[dict[str, Any]] = []
        self.capped = False
        self._text_room = MAX_CELL_CHARACTERS

    def write(self, text: str) -> None:
        kept = text[: self._text_room]
        self._text_room -= len(kept)
        self.capped |= len(kept) < len(text)
        if kept and self.outputs and "text" in self.outputs[-1]:
            self.outputs[-1]["text"] += kept
        elif kept:
            self.outputs.append({"text": kept})

    def show(self, bundle: dict[str, Any]) -> None:
        kind = next((kind for kind in PICTURES if kind in bundle), None)
        if kind is None:
            self.write(f"{bundle.get('text/plain', '')}\n")
            return
        picture = bundle[kind]
        picture = base64.b64decode(picture) if isinstance(picture, str) else bytes(picture)
        if len(picture) > self._picture_room:
            self.capped = True
        else:
            self._picture_room -= len(picture)
            self.outputs.append({"kind": kind, "picture": picture})


class Stream(io.TextIOBase):
    """Stands for stdout or stderr."""

    encoding = "utf-8"

    def __init__(self, sink: Callable[[str], None], descriptor: int) -> None:
        self._sink, self._descriptor = sink, descriptor

    def write(self, text: str) -> int:
        self._sink(text)
        return len(text)

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        """A student's `close` must not silence the cells that follow."""


def student_is_running() -> bool:
    """Whether the caller was reached through code from one of the notebook's other cells."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_filename != TEST_FILENAME:
        if frame.f_globals.get("__name__") == "__main__":
            return True
        frame = frame.f_back
    while frame and frame.f_code.co_filename == TEST_FILENAME:
        frame = frame.f_back
    return frame is None or frame.f_globals.get("__name__") != "staffroom.sandbox.child"
