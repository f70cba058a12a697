"""Give the master the seed from which a student's copy drew its personal numbers."""

from collections.abc import Sequence
from dataclasses import replace

from staffroom.analysis import seeds
from staffroom.grading.read import StudentCell
from staffroom.model.master import Master, Notebook


def seed_of(cells: Sequence[StudentCell], master: Master) -> str | None:
    """It must be one that the course handed out. None if the notebook does not tell."""
    released = set(master.settings.get(seeds.RELEASED_SEEDS, ()))
    shown = {seeds.seed_in(cell.text) for cell in cells} - {None}
    candidates = shown or released
    return candidates.pop() if len(candidates) == 1 and candidates <= released else None


def with_seed(notebook: Notebook, seed: str) -> Notebook:
    cells = [
        replace(
            cell,
            source=seeds.with_seed(cell.source, seed),
            released=seeds.with_seed(cell.released, seed),
        )
        if cell.role == "provided" and seeds.seed_in(cell.source) not in (None, seed)
        else cell
        for cell in notebook.cells
    ]
    return replace(notebook, cells=cells)
