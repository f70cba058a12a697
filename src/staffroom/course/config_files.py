"""Load nbgrader's configuration as nbgrader does, without the seconds that importing it takes."""

import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_dir, jupyter_config_path
from traitlets.config import Config, JSONFileConfigLoader, PyFileConfigLoader
from traitlets.config.loader import LazyConfigValue

from staffroom.model.errors import StaffroomError

_LOADERS = {"py": PyFileConfigLoader, "json": JSONFileConfigLoader}
# Outdated names that nbgrader still accepts.
_OLD_SECTIONS = {
    **dict.fromkeys(("NbGraderConfig", "BasicConfig", "BaseNbGraderApp", "BaseApp"), "NbGrader"),
    "BaseNbConvertApp": "BaseConverter",
    "TransferApp": "Exchange",
    "AssignApp": "GenerateAssignment",
    "Assign": "GenerateAssignment",
    "AutogradeApp": "Autograde",
    "Feedback": "GenerateFeedback",
}
_ONCE_OF_THE_APP = (
    *("student_id", "assignment_id", "notebook_id", "course_id", "db_url", "ignore"),
    *("directory_structure", "source_directory", "release_directory", "submitted_directory"),
    *("autograded_directory", "feedback_directory", "solution_directory"),
)
_MOVED_TO_COURSE_DIRECTORY = {
    **{("NbGrader", name): name for name in _ONCE_OF_THE_APP},
    ("NbGrader", "course_directory"): "root",
    ("Exchange", "course_id"): "course_id",
}


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """As under nbgrader, a configuration may open files and import modules that lie beside it."""
    sys.path.insert(0, str(folder))
    try:
        with chdir(folder):
            yield
    finally:
        with suppress(ValueError):  # a configuration may have rewritten the path
            sys.path.remove(str(folder))


def read_config(folder: Path) -> Config:
    """What nbgrader would load if it were run in `folder`. Later files win.

    nbgrader skips a file that fails. That could release what the file keeps back, so we stop.
    """
    jupyter = list(map(Path, dict.fromkeys([*jupyter_config_path(), jupyter_config_dir()])))[::-1]
    config = Config()
    with working_in(folder if folder.is_dir() else Path.cwd()), redirect_stdout(sys.stderr):
        for stem, places in (("jupyter_config", jupyter), ("nbgrader_config", [*jupyter, folder])):
            for place in places:
                _merge(config, place, stem)
        if not (root := Path(setting(config, "CourseDirectory", "root", "."))).is_dir():
            return config
        if root.resolve() != Path.cwd():
            _merge(config, root, "nbgrader_config")
    return config


def _merge(config: Config, folder: Path, stem: str) -> None:
    for suffix, loader in _LOADERS.items():
        if (path := folder / f"{stem}.{suffix}").is_file():
            try:
                loaded = loader(str(path.absolute())).load_config()
            except Exception as error:
                raise StaffroomError(f"{path} fails: {error}. Mend it.") from error
            _merge_values(config, _with_current_names(loaded))


def _merge_values(config: Config, later: Config) -> None:
    """Unlike `Config.merge`, keep an earlier list that a later file only appends to."""
    for name, value in later.items():
        if isinstance(value, Config):
            _merge_values(config[name], value)
        elif isinstance(value, LazyConfigValue) and name in config:
            config[name] = value.merge_into(config[name])
        else:
            config[name] = value


def _with_current_names(config: Config) -> Config:
    for old, new in _OLD_SECTIONS.items():
        if old in config:
            config[new].merge(config.pop(old))
    for (section, old), new in _MOVED_TO_COURSE_DIRECTORY.items():
        if old in config[section]:
            config.CourseDirectory[new] = config[section].pop(old)
    return config


def setting(config: Config, section: str, name: str, default: Any) -> Any:
    """One value, with any `.append` or `.update` in the files applied to the default."""
    value = config[section].get(name, default)
    return value.get_value(default) if isinstance(value, LazyConfigValue) else value
