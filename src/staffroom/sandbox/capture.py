"""Collect what a cell shows, as plain text, pictures and rich text."""

import base64
import io
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

MAX_CELL_CHARACTERS = 20_000
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
RICH_TEXT = ("text/markdown", "text/html", "text/latex")
TEST_FILENAME = "<test>"


class Capture:
    def __init__(self, rich_bytes: float) -> None:
        self._rich_room = rich_bytes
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
        kind = next((kind for kind in (*PICTURES, *RICH_TEXT) if bundle.get(kind)), None)
        plain = str(bundle.get("text/plain", ""))
        if kind in PICTURES:
            picture = bundle[kind]
            if isinstance(picture, str):
                picture = picture.encode() if "<svg" in picture else base64.b64decode(picture)
            self._keep({"kind": kind, "picture": bytes(picture)}, len(picture))
            return
        # scikit-learn's diagram of an estimator is unreadable without its style sheet.
        if kind and "sk-text-repr-fallback" not in str(bundle[kind]):
            rich = str(bundle[kind]).encode(errors="replace").decode()
            plain = plain if kind == "text/html" else rich
            output = {"kind": kind, "rich": rich, "plain": plain[:MAX_CELL_CHARACTERS]}
            if self._keep(output, len(rich)):
                return
        self.write(f"{plain}\n")

    def _keep(self, output: dict[str, Any], size: int) -> bool:
        if size > self._rich_room:
            self.capped = True
            return False
        self._rich_room -= size
        self.outputs.append(output)
        return True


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


def student_is_running(instructors: tuple[str, ...], runner: CodeType) -> bool:
    """Whether a cell not among `instructors` (file names' starts) is under way below `runner`."""
    frame: Any = sys._getframe()
    while frame and frame.f_code is not runner:
        in_a_cell = frame.f_globals.get("__name__") == "__main__"
        if in_a_cell and not frame.f_code.co_filename.startswith(instructors):
            return True
        frame = frame.f_back
    return False
