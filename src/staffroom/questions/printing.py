"""The pages that `staffroom papers` writes."""

import math
from collections.abc import Sequence

from lowrank.checks.rounding import RULE
from staffroom.model.master import Master
from staffroom.questions.paper import Paper, PrintedQuestion
from staffroom.questions.typeset import render

MAX_QUESTIONS_A_PAGE = 2


def papers_page(master: Master, named: Sequence[Paper], spares: Sequence[Paper]) -> bytes:
    return render("papers", master=master, named=named, spares=spares, pages=_pages, rule=RULE)


def key_page(master: Master, named: Sequence[Paper], spares: Sequence[Paper]) -> bytes:
    return render("key", master=master, papers=[*named, *spares])


def _pages(paper: Paper) -> list[list[PrintedQuestion]]:
    """An even number, so that each paper starts on a new sheet when both sides are printed."""
    step = MAX_QUESTIONS_A_PAGE
    count = 2 * math.ceil(len(paper.questions) / step / 2)
    return [paper.questions[page * step : (page + 1) * step] for page in range(count)]
