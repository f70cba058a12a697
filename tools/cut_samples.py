"""Cut the samples that lowrank.data bundles from the whole MNIST and Fashion-MNIST sets."""

import argparse
import gzip
from pathlib import Path

import numpy as np

DATA = Path(__file__).resolve().parents[1] / "src" / "lowrank" / "data"
# Each split's prefix in the IDX file names, and the number of images to keep of each class.
SPLITS = {"train": ("train", 600), "test": ("t10k", 100)}


def read_idx(path: Path) -> np.ndarray:
    """The array of bytes in a gzipped IDX file."""
    raw = gzip.decompress(path.read_bytes())
    shape = np.frombuffer(raw, ">u4", count=raw[3], offset=4)
    return np.frombuffer(raw, np.uint8, offset=4 + shape.nbytes).reshape(shape)


def cut(folder: Path) -> dict[str, np.ndarray]:
    """Equally many images of each class, drawn with a fixed seed and then shuffled."""
    rng = np.random.default_rng(0)
    sample = {}
    for split, (prefix, per_class) in SPLITS.items():
        images = read_idx(folder / f"{prefix}-images-idx3-ubyte.gz")
        labels = read_idx(folder / f"{prefix}-labels-idx1-ubyte.gz")
        drawn = [
            rng.choice(np.flatnonzero(labels == label), per_class, replace=False)
            for label in np.unique(labels)
        ]
        rows = rng.permutation(np.concatenate(drawn))
        sample[f"{split}_images"] = images[rows]
        sample[f"{split}_labels"] = labels[rows].astype(np.int64)
    return sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("mnist", "fashion"):
        parser.add_argument(name, type=Path, help="a folder of the set's four gzipped IDX files")
    try:
        samples = {name: cut(folder) for name, folder in vars(parser.parse_args()).items()}
    except (OSError, EOFError, ValueError) as error:
        parser.error(f"{error}. Each folder must hold its set's four *-ubyte.gz files.")
    for name, sample in samples.items():
        np.savez_compressed(DATA / f"{name}.npz", **sample)
        print(f"Wrote {DATA / name}.npz")


if __name__ == "__main__":
    main()
