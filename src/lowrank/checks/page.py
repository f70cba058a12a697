"""Watch each cell that the student's shell runs, and run the lesson's among the lesson's names.

Importing `lowrank.checks` in a kernel starts this. The grader's shell does without it.
"""

import ast
from dataclasses import dataclass
from types import CodeType, TracebackType
from typing import Any

from lowrank.checks import advice, cell_text, history, numbers_shown
from lowrank.checks.cell_text import CellText
from lowrank.checks.lesson import Converting, LessonNames
from lowrank.checks.outcome import NotAttempted

_HAND_OVER = "get_ipython().lowrank_page.run_lessons_cell()"


def is_the_lessons(cell: CellText) -> bool:
    """Whether this is a check or a figure, with no answer typed into it."""
    answers = {*history.lesson().tested, *cell.tests}
    marked = cell.guarded or bool(cell.tests) or cell.calls_needs
    return marked and cell.sets.isdisjoint(answers)


@dataclass
class _Running:
    text: str
    before: dict[str, Any]  # the student's names
    compiled: list[CodeType] | None = None  # once it has been taken from the shell
    seen_by_visit: bool = False

    @property
    def cell(self) -> CellText:
        return cell_text.read(self.text)


class Page:
    """The hooks on one IPython shell. With `like_grader`, figures' cells run as the grader's do."""

    def __init__(self, shell: Any, *, like_grader: bool = False) -> None:
        self._shell, self._like_grader = shell, like_grader
        self._names = LessonNames(shell.user_ns)
        self._running: list[_Running] = []  # more than one under a magic such as `%%capture`

    def install(self) -> None:
        earlier = self._shell.history_manager.input_hist_raw[:-1]
        history.record_earlier(cell for cell in map(cell_text.read, earlier) if not cell.guarded)
        self._shell.lowrank_page = self
        self._shell.events.register("pre_run_cell", self._before_cell)
        self._shell.events.register("post_run_cell", self._after_cell)
        self._shell.ast_transformers.append(self)
        self._shell.set_custom_exc((Exception, KeyboardInterrupt), _show_error)

    def _before_cell(self, info: Any) -> None:
        history.texts.add(info.raw_cell)
        self._running.append(_Running(info.raw_cell, dict(self._shell.user_ns)))

    def visit(self, tree: ast.Module) -> ast.Module:
        """IPython's hook on each cell's syntax tree. One of the lesson's is handed over to us."""
        if not self._running or self._running[-1].seen_by_visit:
            return tree
        running = self._running[-1]
        running.seen_by_visit = True
        if running.text.lstrip().startswith("%%") or not is_the_lessons(running.cell):
            return tree
        try:
            running.compiled = self._compile(running)
        except SyntaxError:  # such as `await`, which is for the shell to run or to refuse
            return tree
        return ast.parse(_HAND_OVER)

    def _compile(self, running: _Running) -> list[CodeType]:
        """The cell's statements, and apart from them a last expression, whose value is shown."""
        source = self._shell.transform_cell(running.text.replace(cell_text.GUARD, "\n"))
        file = self._shell.compile.cache(source, self._shell.execution_count, running.text)
        body = ast.parse(source).body
        last = body.pop() if body else None
        if not isinstance(last, ast.Expr):
            return [compile(source, file, "exec")]
        return [
            compile(ast.Module(body, []), file, "exec"),
            compile(ast.Expression(last.value), file, "eval"),
        ]

    def run_lessons_cell(self) -> Any:
        running, names = self._running[-1], self._names
        cell = running.cell
        names.keeps_builtins |= cell.guarded
        if not cell.tests and (reused := names.reused(cell.reads - cell.sets)):
            print(
                f"? This cell uses the lesson's `{'`, `'.join(reused)}`, and not yours. "
                "To try your own here, give it another name."
            )
        if cell.guarded:
            names.kept |= cell.sets
        is_figure = not (cell.tests or cell.text.startswith(cell_text.TITLE))
        scope = Converting(names.students) if is_figure and self._like_grader else names
        try:
            return [eval(code, scope) for code in running.compiled or ()][-1]
        except Exception as error:
            if line := advice.on_lessons_error(cell, error):
                raise line from error
            raise

    def _after_cell(self, result: Any) -> None:
        """The cell that installs these hooks comes here without having been through the others."""
        if result is None:  # cancelled before it began
            self._running.clear()
            return
        text, variables = result.info.raw_cell, self._shell.user_ns
        running = self._running.pop() if self._running else _Running(text, dict(variables))
        cell, error = running.cell, result.error_before_exec or result.error_in_exec
        history.texts.add(text)
        before = running.before
        changed = {n for n in {*before, *variables} if variables.get(n) is not before.get(n)}
        history.forget(changed)
        if running.compiled:
            numbers_shown.after_lessons_cell(cell, variables, error)
            return
        self._share(cell, changed, error)
        history.record(cell, getattr(result.info, "cell_id", None) or "", error)
        numbers_shown.after_students_cell(cell, variables)

    def _share(self, cell: CellText, changed: set[str], error: BaseException | None) -> None:
        """Settle whose each name is, after a cell that ran among the student's."""
        names, lesson = self._names, history.lesson()
        names.give_up(changed - names.kept.difference(lesson.tested))
        if error is None and lesson.provides(cell):
            names.adopt(cell.sets.difference(lesson.tested))
        elif error is None and cell.is_set_up:
            names.adopt(name for statement in cell if statement.imports for name in statement.sets)

    def in_a_line(self, error: BaseException) -> BaseException:
        """What to show of an error in the running cell: a line of advice, or else the error."""
        running = self._running[-1] if self._running else _Running("", {})
        already_advised = running.compiled and isinstance(error, Exception)
        return error if already_advised else advice.on_error(running.cell, error) or error


def _show_error(
    shell: Any, kind: type, error: BaseException, stack: TracebackType, tb_offset: Any = None
) -> None:
    """`NotAttempted` is plain output, not on the red of an error.

    The cell still stops and the kernel still replies with an error, which nbgrader scores as 0.
    """
    shown = shell.lowrank_page.in_a_line(error)
    if isinstance(shown, NotAttempted):
        shell._last_traceback = shown._render_traceback_()  # what the reply carries
        print(*shell._last_traceback)
    else:
        shell.showtraceback((type(shown), shown, stack), tb_offset=tb_offset)
