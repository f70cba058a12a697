"""Make a simulated class look lived in, and plant disguised copies among its independent work."""

import copy
import json
import random
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from staffroom.model.master import Master
from tools.simulate import Work

SOLUTION = "worked solution"
_COMMON_SCRATCH = ("print(X.shape)", "np.linalg.norm(X - X.mean(axis=0), axis=1).max()", "X[:5]")
_CALLS = ("np.abs", "np.sqrt", "np.cumsum", "np.sort", "np.round", "np.tanh", "np.diff", "np.exp")


def _fresh_id(rng: random.Random) -> str:
    return f"{rng.getrandbits(32):08x}"


def _add(work: Work, source: str, cell_id: str) -> None:
    work.add(source)
    work.notebook["cells"][-1]["id"] = cell_id


def _written(work: Work, master: Master) -> list[dict[str, Any]]:
    answers = master.notebooks[0].with_role("answer")
    return [work.cell(cell.id) for cell in answers if cell.type != "code"]


def _own_words(master: Master, rng: random.Random) -> str:
    """Words of the lesson in a random order, with a stock phrase that many would use."""
    text = " ".join(cell.released for cell in master.notebooks[0].with_role("text"))
    words = rng.choices(re.findall(r"[a-z]{2,}", text), k=rng.randrange(20, 60))
    return "I think the main reason for this is that " * (rng.random() < 0.3) + " ".join(words)


def _own_code(rng: random.Random) -> str:
    calls = (
        f"{rng.choice(_CALLS)}(trial[:{rng.randrange(99)}]) * {rng.random():.2f}" for _ in "abc"
    )
    return "\n".join(f"trial = {call}" for call in calls)


def live_in(works: dict[str, Work], master: Master, rng: random.Random) -> None:
    for work in works.values():
        for cell in _written(work, master) if work.kind != "blank" else ():
            cell["source"] = _own_words(master, rng)
        if rng.random() < 0.4:
            _add(work, rng.choice(_COMMON_SCRATCH), _fresh_id(rng))
        if rng.random() < 0.2:
            _add(work, _own_code(rng), _fresh_id(rng))


def _reworded(text: str, rng: random.Random) -> str:
    return " ".join(
        rng.choice(["thus", "really", ""]) if rng.random() < 0.12 else w for w in text.split()
    )


def _whole_file(source: Work, copier: Work, master: Master, rng: random.Random) -> None:
    copier.notebook, copier.right = copy.deepcopy(source.notebook), source.right


def _prose(source: Work, copier: Work, master: Master, rng: random.Random) -> None:
    _written(copier, master)[0]["source"] = _reworded(_written(source, master)[0]["source"], rng)


def _scratch(source: Work, copier: Work, master: Master, rng: random.Random) -> None:
    code = _own_code(rng)
    _add(source, code, _fresh_id(rng))
    _add(copier, "# my own test\n" + code.replace("trial", "attempt"), _fresh_id(rng))


def _cell_id(source: Work, copier: Work, master: Master, rng: random.Random) -> None:
    shared = _fresh_id(rng)
    _add(source, "print(X.shape)", shared)
    _add(copier, "", shared)


def _mistakes(source: Work, copier: Work, master: Master, rng: random.Random) -> None:
    for cell in source.functions[:3]:
        head = cell.source.partition("\n")[0]
        body = "\n".join(
            f"    {line}"
            for line in ["trial = np.ones(99)", *_own_code(rng).split("\n"), "return trial"]
        )
        source.cell(cell.id)["source"] = f"{head}\n{body}"
        copier.cell(cell.id)["source"] = f"{head}\n    # step one\n{body.replace('trial', 'out')}"


WAYS: dict[str, Callable[[Work, Work, Master, random.Random], None]] = {
    "whole file": _whole_file,
    "reworded prose": _prose,
    "renamed scratch cell": _scratch,
    "cell id": _cell_id,
    "renamed mistakes": _mistakes,
}


def copy_whole(works: dict[str, Work], count: int, rng: random.Random) -> set[frozenset[str]]:
    """Pairs of whom one hands in the other's notebook with nothing but the student id changed."""
    chosen = rng.sample([name for name, work in works.items() if work.kind != "blank"], 2 * count)
    pairs = list(zip(chosen[::2], chosen[1::2], strict=True))
    for source, copier in pairs:
        notebook = json.loads(json.dumps(works[source].notebook).replace(source, copier))
        works[copier] = replace(works[source], notebook=notebook)
    return set(map(frozenset, pairs))


def plant(
    works: dict[str, Work], master: Master, rounds: int, rng: random.Random
) -> dict[frozenset[str], str]:
    """Each planted pair, with how it was copied."""
    free = [name for name, work in works.items() if work.kind != "blank"]
    rng.shuffle(free)
    planted = {}
    for _ in range(rounds):
        for way, apply in WAYS.items():
            source, copier = free.pop(), free.pop()
            apply(works[source], works[copier], master, rng)
            planted[frozenset({source, copier})] = way
        copier = free.pop()
        for cell in master.notebooks[0].with_role("answer"):
            text = cell.source.partition("=== BEGIN MARK SCHEME")[0]
            works[copier].cell(cell.id)["source"] = (
                text if cell.type == "code" else _reworded(text, rng)
            )
        planted[frozenset({copier, SOLUTION})] = "the solution"
    return planted
