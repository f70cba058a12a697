"""Pack the roll calls of the 109th US Senate, for lowrank.data.senate."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

TARGET = Path(__file__).resolve().parents[1] / "src" / "lowrank" / "data" / "senate.npz"


def cut(table: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each senator's name and party's initial, and the votes with 0 for none."""
    names = table["senator"] + " (" + table["state"] + ")"
    return {
        "votes": table.drop(columns=["senator", "state", "party"]).fillna(0).to_numpy(np.int8),
        "senators": names.to_numpy(str),
        "parties": table["party"].str[0].to_numpy(str),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("senate", type=Path, help="a CSV file with a row for each senator")
    try:
        arrays = cut(pd.read_csv(parser.parse_args().senate))
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"{error}. The columns must be senator, state, party, then 1, -1 or empty.")
    np.savez_compressed(TARGET, **arrays)
    print(f"Wrote {TARGET}")


if __name__ == "__main__":
    main()
