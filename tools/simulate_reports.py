"""Simulate the tables of the six reports in "When PCA misleads", for lowrank.data.studies.

Students get only the tables, since the effects below say which reports are wrong.
"""

import argparse
from pathlib import Path

import numpy as np

from lowrank.data import studies

TARGET = Path(studies.__file__).with_suffix(".npz")


def cells(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """240 cells by 30 markers, and their six types. Each type varies along a plane of its own."""
    rng, kind = np.random.default_rng(seed), np.repeat(np.arange(6), 40)
    centres, planes = rng.normal(size=(6, 30)), rng.normal(scale=0.6, size=(6, 2, 30))
    within = np.einsum("ia,iaj->ij", rng.normal(size=(240, 2)), planes[kind])
    return centres[kind] + within + rng.normal(scale=0.3, size=(240, 30)), kind


def reports() -> dict[str, np.ndarray]:
    arrays = {}
    arrays["genes"], arrays["relapsed"] = studies.genes(0, effect=0.0)
    arrays["scans"], arrays["blighted"], arrays["leaves"] = studies.scans(0, effect=0.2)
    arrays["cells"], arrays["types"] = cells(0)
    arrays["cultures"], arrays["treated"], arrays["days"] = studies.cultures(
        0, effect=0.0, treated_first=25
    )
    arrays["songs"], arrays["places"] = studies.songs(0, islanders=8, offset=10.0)
    arrays["wells"] = studies.wells(0, shared=0.0)
    return arrays


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    np.savez_compressed(TARGET, **reports())
    print(f"Wrote {TARGET}")


if __name__ == "__main__":
    main()
