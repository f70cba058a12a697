"""An IPython shell for cells written for someone's own computer, run with nobody watching."""

import ast
import builtins
import getpass
import importlib.util
import linecache
import re
import shutil
import subprocess
import sys
import traceback
import warnings
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager, suppress
from types import CodeType
from typing import Any
from unittest.mock import MagicMock

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lowrank.checks.lesson import Converting
from staffroom.sandbox.capture import PICTURES, RICH_TEXT, Capture
from staffroom.sandbox.messages import Unavailable
from staffroom.sandbox.unavailable import Tracker

MAX_INPUTS = 100  # in one statement or call

_INSTALLER = re.compile(
    r"\b(pip[\d.]*|conda|mamba|micromamba|apt|apt-get|uv)['\"]?\s+(\S+\s+){0,4}"
    r"(install|uninstall|update|upgrade|add|remove|create|sync|download)\b"
)
_NEEDS = re.compile(r"^needs\(", re.MULTILINE)
_ASSIGNMENT = re.compile(r"\w+ *=")
_PERHAPS_IPYTHON = re.compile(
    r"\A\s|\?|=[\s\\]*[%!]|^[ \t\f]*([%!/,;]|>>>|\.\.\.|In \[|\[\w+\] In)|\r", re.MULTILINE
)
_SHELL = shutil.which("bash")


class NobodyIsTyping(BaseException):
    """Ends a loop that asks until it gets an answer, past its `except Exception`."""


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
    """Runs a cell statement by statement.

    As in a kernel, an error ends the cell, unless the grader caused it or the shell is lenient.
    """

    capture = Capture(0)
    errors: list[BaseException]
    tracker: Tracker
    first_unavailable: Unavailable | None = None  # of what the last cell needed
    cut_short = False  # whether a lenient shell would have run more of the last cell
    inputs = 0  # how often the last statement or call has asked for some

    def run_statements(
        self, source: str, skip: Container[int], announce: Callable[[int], None], lenient: bool
    ) -> list[BaseException]:
        """Run a cell, less the statements in `skip`, announcing each. Returns its errors."""
        self.errors, self._skip, self._announce, self._lenient = [], skip, announce, lenient
        self._statement, self._nested, self._failed, self.cut_short = -1, False, False, False
        self.first_unavailable = None
        # As on the page, a figure's cell gets arrays from an answer that returns lists.
        self._globals = Converting(self.user_ns) if _NEEDS.search(source) else self.user_ns
        InteractiveShell.run_cell(self, source, store_history=True)
        if self.errors and self._statement < 0:  # it did not compile
            self.first_unavailable = self.tracker.follow_unreadable(self.errors[0])
        return self.errors

    def transform_cell(self, raw_cell: str) -> str:
        """Plain Python needs no translation, which takes longer than running most cells."""
        # Alone in a cell, `ls` is a magic, though it is valid Python.
        no_magic = "\n" in raw_cell.strip() or _ASSIGNMENT.match(raw_cell)
        if no_magic and not self.input_transformers_post:
            with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
                if _PERHAPS_IPYTHON.search(raw_cell):
                    ast.parse(raw_cell)
                return raw_cell.removesuffix("\n") + "\n"
        return str(super().transform_cell(raw_cell))

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        waits = "await" in raw_cell or "async" in raw_cell
        return waits and bool(super().should_run_async(raw_cell, **options))

    @contextmanager
    def as_a_cell(self, source: str) -> Iterator[list[BaseException]]:
        """Enter `source` in the history, and collect the errors that magics in the block show."""
        assert self.history_manager
        self.history_manager.store_inputs(self.execution_count, source)
        self.execution_count += 1
        self.errors, self._nested = [], True
        yield self.errors
        self.events.trigger("post_execute")

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        if self._nested:
            return bool(await super().run_code(code_obj, result, async_=async_))
        self._statement += 1
        self.cut_short = self._failed
        if self._statement in self._skip or self._failed:
            return self._failed
        self._announce(self._statement)
        self._nested, self.inputs = True, 0
        before, raised = len(self.errors), None
        try:
            with self.tracker.watching(code_obj):
                outcome = eval(code_obj, self._globals)
            if async_:
                await outcome
        except BaseException as error:
            self.errors.append(raised := error)
        self._nested = False
        unavailable = next(filter(None, map(self.tracker.cause_of, self.errors[before:])), None)
        unavailable = unavailable or (Unavailable("keyboard") if self.inputs else None)
        self.first_unavailable = self.first_unavailable or unavailable
        self.tracker.follow(code_obj, unavailable)
        if raised is None or unavailable:
            return False
        self._failed = not self._lenient
        return isinstance(raised, MemoryError) or _deliberate(raised)

    def unavailable_to(self, names: Collection[str]) -> Unavailable | None:
        """What a call of these functions has just needed in vain."""
        return self.tracker.behind(names) or (Unavailable("keyboard") if self.inputs else None)

    def no_answer(self, *args: Any, **kwargs: Any) -> str:
        self.inputs += 1
        if self.inputs > MAX_INPUTS:
            raise NobodyIsTyping
        return ""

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
        done = subprocess.run(command, shell=True, executable=_SHELL, errors="replace", **pipes)
        print(done.stdout, end="")
        self.user_ns["_exit_code"] = done.returncode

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
    shell.display_formatter.active_types = ["text/plain", *PICTURES, *RICH_TEXT]
    shell.tracker = Tracker(shell.user_ns)
    builtins.input = getpass.getpass = shell.no_answer
    sys.breakpointhook = lambda *_, **__: None
    return shell


def pretend_to_be_colab() -> None:
    """From now on its modules can be imported, and do nothing."""
    if "google.colab" in sys.modules:
        return
    colab = MagicMock(name="google.colab", __spec__=None, __path__=[])
    sys.modules["google.colab"] = colab
    for name in ("drive", "files", "output", "patches", "userdata", "auth", "data_table"):
        sys.modules[f"google.colab.{name}"] = getattr(colab, name)
    if not importlib.util.find_spec("google"):
        sys.modules["google"] = MagicMock(colab=colab, __spec__=None, __path__=[])
