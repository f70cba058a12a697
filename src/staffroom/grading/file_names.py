"""What an LMS, a browser or Jupyter does to the names of handed-in files."""

import re

CHECKPOINTS = ".ipynb_checkpoints/"
# As in `moorzoe_71_801_`, `-1`, ` (2)` and `-Copy1`.
_ADDED_TO_NAME = re.compile(
    r"^\w+?_(late_)?\d+_\d+_|(-\d+| ?\(\d+\)|-copy\d*| copy( \d+)?)+(?=\.\w+$)|(?<=\.py)\.txt$"
)


def plain_name(path: str) -> str:
    """A file's name, less what may have been added to it."""
    name = path.replace("\\", "/").rpartition("/")[2].casefold()
    return re.sub("[ +]", "_", _ADDED_TO_NAME.sub("", name))
