"""An IPython shell for cells written for someone's own computer, run with nobody watching."""

import builtins
import getpass
import importlib.util
import linecache
import re
import subprocess
import sys
import traceback
from collections.abc import Callable, Container
from types import CodeType
from typing import Any
from unittest.mock import MagicMock

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from staffroom.sandbox.capture import PICTURES, Capture

_INSTALLER = re.compile(r"\b(pip[\d.]*|conda|mamba|micromamba|apt|apt-get|uv)\b")


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, *args: Any, **kwargs: Any) -> None:
        Shell.instance().capture.show(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        Shell.instance().capture.show(format_dict)


class Shell(InteractiveShell):
    """Goes on past a failing statement, so that a stray line never costs the answer beside it."""

    capture = Capture(0)
    errors: list[BaseException]

    def run_statements(
        self, source: str, skip: Container[int], announce: Callable[[int], None], lenient: bool
    ) -> list[BaseException]:
        """Run a cell, less the statements in `skip`, announcing each. Returns its errors."""
        self.errors, self._skip, self._announce, self._lenient = [], skip, announce, lenient
        self._statement, self._nested = -1, False
        InteractiveShell.run_cell(self, source, store_history=True)
        return self.errors

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        if self._nested:
            return bool(await super().run_code(code_obj, result, async_=async_))
        self._statement += 1
        if self._statement in self._skip:
            return False
        self._announce(self._statement)
        self._nested = True
        try:
            outcome = eval(code_obj, self.user_ns)
            if async_:
                await outcome
        except BaseException as error:
            self.showtraceback()
            return not self._lenient or isinstance(error, MemoryError) or _deliberate(error)
        finally:
            self._nested = False
        return False

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            self.errors.append(error)

    showsyntaxerror = showindentationerror = show_usage_error = showtraceback

    def system_piped(self, cmd: str) -> None:
        if _INSTALLER.search(cmd):
            print("Nothing is installed while grading.")
            return
        command = self.var_expand(cmd, depth=1)
        pipes: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        print(subprocess.run(command, shell=True, errors="replace", **pipes).stdout, end="")

    system = system_piped

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> Any:
        return super().enable_matplotlib("inline")

    def ask_exit(self) -> None:
        pass


def _deliberate(error: BaseException) -> bool:
    """Whether the cell's own top level has a `raise` at the line that failed."""
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    text = linecache.getline(frame.f_code.co_filename, line)
    return frame.f_code.co_name == "<module>" and text.lstrip().startswith("raise")


def make_shell() -> Shell:
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"separate_in": ""}})
    shell = Shell.instance(
        config=config, display_pub_class=_Publisher, displayhook_class=_LastValue
    )
    shell.enable_matplotlib()
    assert shell.display_formatter
    shell.display_formatter.active_types = ["text/plain", *PICTURES]
    no_answer: Any = lambda *_, **__: ""  # noqa: E731
    builtins.input = getpass.getpass = no_answer
    sys.breakpointhook = lambda *_, **__: None
    colab = MagicMock(name="google.colab", __spec__=None, __path__=[])
    sys.modules["google.colab"] = colab
    for name in ("drive", "files", "output", "patches", "userdata", "auth", "data_table"):
        sys.modules[f"google.colab.{name}"] = getattr(colab, name)
    if not importlib.util.find_spec("google"):
        sys.modules["google"] = MagicMock(colab=colab, __spec__=None, __path__=[])
    return shell
