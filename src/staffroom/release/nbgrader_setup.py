"""nbgrader's own objects, configured as its commands would configure them.

A setting may be given for a class, for its base class, or within a command's section. Asking the
objects themselves is the one way to be sure of reading it as nbgrader does.
"""

import logging
from collections.abc import Iterator
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader import apps, converters, preprocessors
from nbgrader.coursedir import CourseDirectory
from traitlets import TraitError
from traitlets.config import Config

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError
from staffroom.release.markers import DEFAULT_PAIRS
from staffroom.release.traits import Treatment, treatment

_QUIET = logging.Logger("nbgrader", logging.CRITICAL)
_MARKER_TRAITS = {
    "solution": (preprocessors.ClearSolutions, "solution"),
    "hidden test": (preprocessors.ClearHiddenTests, "test"),
    "mark scheme": (preprocessors.ClearMarkScheme, "mark_scheme"),
}


class Command:
    """One of nbgrader's commands, built and never started."""

    def __init__(self, config: Config, app: type, converter: type) -> None:
        self.app = app(parent=apps.NbGraderApp(config=config, log=_QUIET), log=_QUIET)
        self.folders = CourseDirectory(parent=self.app)
        self.converter = converter(coursedir=self.folders, parent=self.app)
        self.exporter = NotebookExporter(parent=self.converter, config=self.converter.config)

    def step(self, preprocessor: type) -> Any:
        return preprocessor(parent=self.exporter)


class NbgraderSetup:
    def __init__(self, config: Config) -> None:
        try:
            self.release = Command(
                config, apps.GenerateAssignmentApp, converters.GenerateAssignment
            )
            self.autograde = Command(config, apps.AutogradeApp, converters.Autograde)
            self._parts = list(self._every_part(config))
        except (TraitError, ImportError, AttributeError) as error:
            raise StaffroomError(f"nbgrader's configuration is not valid: {error}") from error

    def _every_part(self, config: Config) -> Iterator[Any]:
        feedback = Command(config, apps.GenerateFeedbackApp, converters.GenerateFeedback)
        for command in (self.release, self.autograde, feedback):
            yield from (command.app, command.converter)
        for command, lists in (
            (self.release, ["preprocessors"]),
            (self.autograde, ["sanitize_preprocessors", "autograde_preprocessors"]),
        ):
            steps = (step for name in lists for step in command.converter.trait_defaults(name))
            yield from (command.step(s) for s in steps if s.__module__.startswith("nbgrader"))

    def require_followed(self, course: Course) -> None:
        """Stop at any setting that would make nbgrader do what we do not."""
        refused = [
            f"{type(part).__name__}.{name}"
            for part in self._parts
            for name in part.trait_names(config=True)
            if treatment(type(part), name) in (Treatment.REFUSED, None)
            and _spelled(getattr(part, name)) != _spelled(part.trait_defaults(name))
        ]
        for command in (self.release, self.autograde):
            refused += ["Exporter.preprocessors"] * bool(command.exporter.preprocessors)
            refused += [
                f"{type(command.app).__name__}.CourseDirectory.{name}"
                for name, ours in vars(course.layout).items()
                if getattr(command.folders, name)
                not in (ours, command.folders.trait_defaults(name))
                and name not in ("course_id", "student_id", "notebook_id")
            ]
        if refused:
            raise StaffroomError(
                f"nbgrader's configuration sets {', '.join(dict.fromkeys(refused))}, which "
                "staffroom cannot follow, so nothing was released. Remove that from "
                "nbgrader_config.py, here or in a folder that `jupyter --paths` lists."
            )

    def enforces_metadata(self, kind: str) -> bool:
        return bool(self.release.step(_MARKER_TRAITS[kind][0]).enforce_metadata)

    def settings(self, assignment: str) -> dict[str, Any]:
        """Those that grading and marking obey, where they differ from nbgrader's defaults."""
        execute = self.autograde.step(preprocessors.Execute)
        ignoring = self.autograde.step(preprocessors.IgnorePattern)
        markers = {
            kind: [
                getattr(self.release.step(step), f"{edge}_{word}_delimeter")
                for edge in ("begin", "end")
            ]
            for kind, (step, word) in _MARKER_TRAITS.items()
        }
        folders = self.autograde.folders
        kept = self.autograde.converter.exclude_overwriting.get(assignment, [])
        given_and_usual = {
            "markers": (markers, DEFAULT_PAIRS),
            "timeout": (execute.timeout, execute.trait_defaults("timeout")),
            "skip_tag": (execute.skip_cells_with_tag, "skip-execution"),
            "ignore_stderr": (ignoring.pattern if ignoring.enabled else "", ""),
            "ignore": (sorted(set(folders.ignore) - set(folders.trait_defaults("ignore"))), []),
            "exclude_overwriting": (sorted(map(str, kept)), []),
        }
        return {name: given for name, (given, usual) in given_and_usual.items() if given != usual}


def _spelled(value: Any) -> Any:
    """A list of preprocessors may name them as classes or as dotted paths."""
    if not isinstance(value, list):
        return value
    paths = (
        each if isinstance(each, str) else f"{each.__module__}.{each.__name__}" for each in value
    )
    return [(path.partition(".")[0], path.rpartition(".")[2]) for path in paths]
