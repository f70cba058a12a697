"""The released notebooks as a student would save them with some answers typed in."""

import json
from collections.abc import Mapping

from staffroom.model.master import Master, Notebook


def fill_in(notebook: Notebook, answers: Mapping[str, str]) -> bytes:
    """The released notebook as a student would save it with these answers, by grade id."""
    cells: list[dict[str, object]] = [
        {
            "id": cell.id,
            "cell_type": cell.type,
            "metadata": cell.metadata,
            "source": answers.get(cell.grade_id, cell.released),
            **({"outputs": [], "execution_count": None} if cell.type == "code" else {}),
        }
        for cell in notebook.cells
    ]
    document = {"cells": cells, "metadata": notebook.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document).encode()


def solved(master: Master, replacing: Mapping[str, str]) -> dict[str, bytes]:
    """A submission's files, with the master's own solutions apart from these."""
    return {
        f"{notebook.name}.ipynb": fill_in(
            notebook, {c.grade_id: c.source for c in notebook.with_role("answer")} | dict(replacing)
        )
        for notebook in master.notebooks
    }
