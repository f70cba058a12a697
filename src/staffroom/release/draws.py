"""Personal numbers at the gate: record the seed, and try each question on many ids."""

import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

from lowrank.checks.outcome import Unfinished
from lowrank.checks.runner import answers_from
from lowrank.checks.workspace import Namespace
from lowrank.student_ids import STUDENT_ID
from staffroom.analysis import pycode, seeds
from staffroom.analysis.preamble import preamble
from staffroom.course.bank import Answer
from staffroom.course.folder import Course
from staffroom.gradebook import releases, store
from staffroom.grading.run.folder import readdressed
from staffroom.grading.run.judge import beside, compiled
from staffroom.model.master import Cell, Master, Notebook
from staffroom.model.submission import Rules
from staffroom.release.findings import Finding

IDS = 200
MIN_ANSWERS = 10  # with fewer, a classmate's answer is too often right


def released_seeds(course: Course, master: Master) -> dict[str, list[str]]:
    """For its settings: its seed and all before it, since students may still hold those."""
    provided = (cell for notebook in master.notebooks for cell in notebook.with_role("provided"))
    found = {seed for cell in provided if (seed := seeds.seed_in(cell.source)) is not None}
    if found and course.gradebook.exists():
        with store.connect(course) as db:
            if last := releases.last_master(db, master.assignment):
                found.update(last.settings.get(seeds.RELEASED_SEEDS, ()))
    return {seeds.RELEASED_SEEDS: sorted(found)} if found else {}


def _failures(answer: Answer, tests: list[Cell], variables: dict[str, Any]) -> list[str]:
    exec(compiled(answer.source, "<answer>"), variables)
    failures = []
    with answers_from(Namespace(variables)):
        for test in tests:
            try:
                exec(compiled(test.source, "<test>"), dict(variables))
            except Unfinished as failure:
                failures.append(str(failure))
    return failures


def _fault(answer: Answer, failures: list[str]) -> str:
    if answer.right:
        return f"fails: {failures[0]}" if failures else ""
    if not failures:
        return "is accepted."
    hinted = any(answer.hint in failure for failure in failures)
    return "" if hinted else f"should get the hint “{answer.hint}”, but gets: {failures[0]}"


def _try_ids(
    rules: Rules, notebook: Notebook, cell: Cell, bank: list[Answer], ids: int
) -> Iterator[Finding]:
    """In this process, with only the statements that the question needs."""
    tests = [t for t in notebook.with_role("test") if t.judged and t.exercise == cell.exercise]
    solution = Answer(cell.exercise, True, "the solution", "", cell.source)
    answers = [solution, *(answer for answer in bank if answer.exercise == cell.exercise)]
    sources = [*(test.source for test in tests), *(answer.source for answer in answers)]
    whole = replace(cell, source="\n".join(sources))
    above = [c for c in notebook.cells[: notebook.cells.index(tests[-1])] if c.role != "answer"]
    setup, seen = compiled(readdressed(preamble(whole, above), rules), "<preamble>"), set()
    for student in (f"student{number}" for number in range(ids)):
        variables: dict[str, Any] = {"__name__": "test", STUDENT_ID: student}
        where = f"cell `{cell.grade_id}`: for the id `{student}`,"
        try:
            exec(setup, variables)
            for answer in answers:
                if fault := _fault(answer, _failures(answer, tests, own := dict(variables))):
                    yield Finding("wrong", f"{where} “{answer.title}” {fault}")
                    return
                if answer is solution:
                    values = [own.get(name) for name in cell.defines]
                    # Neither a function nor a choice's letter can be expected to vary widely.
                    exempt = any(map(callable, values)) or all(isinstance(v, str) for v in values)
                    seen.add(student if exempt else repr(values))
        except Exception as error:
            yield Finding("wrong", f"{where} it stops with {type(error).__name__}: {error}")
            return
    if len(seen) < MIN_ANSWERS:
        said = f"{ids} ids give only {len(seen)} different answer(s). Draw from wider ranges."
        yield Finding("weak", f"cell `{cell.grade_id}`: {said}")


def draw_findings(rules: Rules, bank: list[Answer], ids: int = IDS) -> list[Finding]:
    """For every id, right answers must pass, and wrong ones fail with their hint."""
    findings: list[Finding] = []
    for notebook in rules.master.notebooks:
        tests = (test for test in notebook.with_role("test") if test.judged)
        personal = {t.exercise for t in tests if STUDENT_ID in pycode.asked_for(t.source)}
        if not any(seeds.has_seed(cell.source) for cell in notebook.with_role("provided")):
            continue
        with beside(rules), redirect_stdout(None), warnings.catch_warnings(action="ignore"):
            for cell in notebook.with_role("answer"):
                if cell.exercise in personal - {STUDENT_ID}:
                    findings += _try_ids(rules, notebook, cell, bank, ids)
    return findings
