"""Judge personal numbers as the notebook showed them. Where that is unknown, a person looks."""

from dataclasses import replace

from lowrank.checks.personal import HEADING, STUDENT_ID
from staffroom.analysis import seeds
from staffroom.grading.anchors import squeezed
from staffroom.grading.execute import Run
from staffroom.grading.outline import outline_of
from staffroom.grading.pieces import Rebuilt
from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.result import Outcome, Wait

# An earlier release has no cell for an id, and a question with no seed gives its earlier numbers.
_EARLIER = f'None; {STUDENT_ID} = "earlier-release"'
_REMEDY = "check the answer against the numbers that the student saw, and enter the points"


def _seed_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.with_role("provided") if seeds.has_seed(cell.source)]


def _seeds_shown(rebuilt: Rebuilt) -> set[str]:
    found = (seeds.seed_in(placed.cell.text) for placed in rebuilt.placed)
    return {seed for seed in found if seed is not None}


def _is_earlier(notebook: Notebook, rebuilt: Rebuilt) -> bool:
    prompts = [p for cell in _seed_cells(notebook) for p in seeds.earlier_prompts(cell.source)]
    if not prompts or _seeds_shown(rebuilt):
        return False
    prose = [squeezed(p.cell.text) for p in rebuilt.placed if p.cell.type != "code"]
    return any(squeezed(prompt) in text for prompt in prompts for text in prose)


def _known_seed(master: Master, rebuilt: Rebuilt) -> str | None:
    """The seed that the student had, which must be one that the course handed out."""
    released = set(master.settings.get(seeds.RELEASED_SEEDS, ()))
    candidates = _seeds_shown(rebuilt) or released
    return min(candidates) if len(candidates) == 1 and candidates <= released else None


def as_handed_out(master: Master, found: dict[str, Rebuilt]) -> Master:
    """The master with the seed of this student's copy: itself, if that is the latest."""

    def reseeded(text: str, notebook: Notebook) -> str:
        if _is_earlier(notebook, found[notebook.name]):
            return seeds.with_value(text, _EARLIER)
        seed = _known_seed(master, found[notebook.name])
        return text if seed in (None, seeds.seed_in(text)) else seeds.with_seed(text, seed or "")

    def adapted(notebook: Notebook) -> Notebook:
        changed = {
            cell.id: replace(cell, source=text, released=reseeded(cell.released, notebook))
            for cell in _seed_cells(notebook)
            if (text := reseeded(cell.source, notebook)) != cell.source
        }
        return replace(notebook, cells=[changed.get(cell.id, cell) for cell in notebook.cells])

    notebooks = [adapted(notebook) for notebook in master.notebooks]
    return master if notebooks == master.notebooks else replace(master, notebooks=notebooks)


def notes(notebook: Notebook, rebuilt: Rebuilt) -> list[str]:
    said = "a notebook of the earlier release, judged by the fixed numbers that it shows"
    return [said] * _is_earlier(notebook, rebuilt)


def settle_doubts(run: Run, rebuilt: Rebuilt, notebook: Notebook, master: Master) -> None:
    """An answer that may belong to other numbers than it was judged by waits, and does not fail."""
    lost = [
        test
        for test in notebook.with_role("test")
        if run.outcomes[test.grade_id].status in ("failed", "blank")
        and STUDENT_ID in outline_of(notebook).tests[test.grade_id].names
    ]
    if not lost or not _seed_cells(notebook) or _is_earlier(notebook, rebuilt):
        return
    answered = {
        p.master.exercise for p in rebuilt.pieces if p.role == "answer" and p.master and not p.blank
    }
    saved = [p.cell.saved.text for p in rebuilt.placed if p.cell.saved.text.startswith(HEADING)]
    printed = (
        "".join("".join(output.get("text", "")) for output in shown.outputs)
        for shown in run.shown.values()
    )
    drawn = [squeezed(text) for text in printed if text.startswith(HEADING)]
    for test in (test for test in lost if test.exercise in answered):
        if not drawn and run.verdicts[test.grade_id].absent:
            cause = "answers a question with personal numbers, but has no student id"
        elif _known_seed(master, rebuilt) is None:
            cause = "does not show which of the course's seeds its numbers came from, if any"
        elif drawn and any(squeezed(text) not in drawn for text in saved):
            cause = "shows other numbers in its saved output than its student id gives"
        else:
            continue
        wait = Wait(cause, _REMEDY, "\n".join(saved))
        message = f"A person judges this, since the notebook {cause}."
        run.outcomes[test.grade_id] = Outcome("waiting", None, message, wait=wait)
