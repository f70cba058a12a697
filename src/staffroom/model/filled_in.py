"""The released notebooks as a student would save them with some answers typed in."""

from collections.abc import Mapping

from lowrank.student_ids import STUDENT_ID
from staffroom.model import ipynb
from staffroom.model.master import Master, Notebook


def fill_in(notebook: Notebook, answers: Mapping[str, str]) -> bytes:
    """The released notebook as a student would save it with these answers, by grade id."""
    cells = (ipynb.with_text(c, answers.get(c.grade_id, c.released)) for c in notebook.cells)
    return ipynb.to_bytes(ipynb.document(cells, notebook.metadata))


def solved(master: Master, replacing: Mapping[str, str]) -> dict[str, bytes]:
    """A submission's files, with the master's own solutions apart from these.

    It has a student id of its own, since work under the worked solution's waits for a person.
    """
    own = {STUDENT_ID: f'{STUDENT_ID} = "trial"', **replacing}
    return {
        f"{notebook.name}.ipynb": fill_in(
            notebook, {c.grade_id: c.source for c in notebook.with_role("answer")} | own
        )
        for notebook in master.notebooks
    }
