"""Load a set of labelled images: the bundled sample, or the whole set through torchvision."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Images(NamedTuple):
    """Images are uint8 `(n, 28, 28)`, with 0 for the background. Labels run from 0 to 9."""

    train_images: NDArray[np.uint8]
    train_labels: NDArray[np.int64]
    test_images: NDArray[np.uint8]
    test_labels: NDArray[np.int64]


class DataUnavailable(OSError):
    """Jupyter shows its message alone. As an `OSError`, no check takes it for a wrong answer."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


_OR_USE_THE_SAMPLE = (
    "Or turn the full data off: the bundled sample needs no download, and your marks are the same."
)


def cache_folder() -> Path:
    """Where the whole sets are kept."""
    return Path(os.environ.get("LOWRANK_DATA") or "~/.cache/lowrank").expanduser()


def bundled(module_file: str) -> Images:
    """The sample that lies beside a data set's module."""
    path = Path(module_file).with_suffix(".npz")
    if not path.is_file():
        raise DataUnavailable(f"{path} is missing. Unzip the whole assignment again.")
    with np.load(path) as arrays:
        return Images(**arrays)


def whole(name: str) -> Images:
    """All of `torchvision.datasets.<name>`, which shows a progress bar if it must download."""
    try:
        from torchvision import datasets
    except (ImportError, OSError, RuntimeError) as error:
        raise DataUnavailable(
            f"The full {name} set loads through torchvision, which cannot be imported ({error}). "
            "Install it with `conda install -c conda-forge torchvision` or `pip install "
            f"torchvision` (a large download), then restart the kernel. {_OR_USE_THE_SAMPLE}"
        ) from error
    root = cache_folder()
    try:
        train, test = (
            getattr(datasets, name)(str(root), train=train, download=True)
            for train in (True, False)
        )
    except (OSError, RuntimeError, EOFError) as error:
        cause = " ".join(str(error).split())[:120]
        raise DataUnavailable(
            f"The full {name} set could not be downloaded or read ({cause}). Check your network "
            f"connection, delete {root / name} if it holds a broken download, and run this cell "
            f"again. With no network, unpack the four IDX files into {root / name / 'raw'}; the "
            f"environment variable LOWRANK_DATA moves that cache. {_OR_USE_THE_SAMPLE}"
        ) from error
    return Images(
        train.data.numpy(), train.targets.numpy(), test.data.numpy(), test.targets.numpy()
    )
