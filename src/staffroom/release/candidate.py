"""An assignment on its way through the gate, and the gate's memory of what it has run."""

import json
import os
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from lowrank.checks import outline
from staffroom.course.bank import Answer, read_bank
from staffroom.course.files import read_tree, write_atomically
from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.course.new_course import is_shipped
from staffroom.course.sources import Sources, read_sources
from staffroom.model.digests import Files, digest, digest_tree
from staffroom.model.master import Master
from staffroom.model.submission import Rules
from staffroom.questions.proof import lesson_faults
from staffroom.release import unsolved
from staffroom.release.bundle import support_files
from staffroom.release.convert import read_master
from staffroom.release.draws import draw_findings, released_seeds
from staffroom.release.findings import Finding, Ruling, is_accepted, rule
from staffroom.release.gate import MIN_RIGHT, MIN_WRONG, grading_findings
from staffroom.release.leaks import leaks
from staffroom.release.remarks import remarks, unlisted_data
from staffroom.release.schemes import scheme_findings
from staffroom.release.skips import bank_without
from staffroom.runners.canary import UNSOLVED
from staffroom.runners.fingerprint import fingerprint
from staffroom.runners.pool import Pool


@dataclass(frozen=True)
class Candidate:
    course: Course
    master: Master
    sources: Sources
    bank: list[Answer]

    @classmethod
    def read(cls, course: Course, assignment: str) -> "Candidate":
        sources = read_sources(course, assignment)
        master = read_master(course, assignment, load_config(course))
        moved = {"moved": sources.shared.moved} if sources.shared.moved else {}
        settings = master.settings | moved | released_seeds(course, master)
        if is_accepted(course, assignment, unsolved.SUBJECT):
            settings[UNSOLVED] = unsolved.tests_without_solutions(master)
        master = replace(master, settings=settings, executable=sources.executable)
        return cls(course, master, sources, bank_without(read_bank(course, assignment), master))

    @cached_property
    def rules(self) -> Rules:
        files = self.sources.side_files | self.sources.shared.files
        return Rules(self.master, files, self.course.limits.for_master(self.master))

    @cached_property
    def beside(self) -> Files:
        """What students get beside the notebooks."""
        own = dict(self.sources.side_files)
        own.pop(self.course.setting("InstantiateTests", "autotest_filename", "autotests.yml"), None)
        return support_files(self.master, own) | own

    def read_findings(self) -> list[Finding]:
        """These take no running, and prose bears on them, so they are never remembered."""
        readable = {**self.beside, **self.sources.shared.files}
        readable.pop(outline.FILE, None)  # it repeats the notebooks, which are searched themselves
        return [*leaks(self.master, readable), *remarks(self.master), *scheme_findings(self.master)]

    def run_findings(self, pool: Pool) -> list[Finding]:
        findings = grading_findings(self.rules, self.bank, pool)
        if any(finding.weight in ("wrong", "suspect") for finding in findings):
            return [*findings, *unlisted_data(self.course, self.master)]
        templates = lesson_faults(self.course, self.master.assignment)
        findings += (Finding("wrong", fault) for fault in templates)
        return findings + draw_findings(self.rules, self.bank)

    def ruling(self, findings: list[Finding]) -> Ruling:
        """A lesson is one of ours, or is like them: mostly checks, and with a full bank."""
        name, sizes = self.master.assignment, Counter(answer.exercise for answer in self.bank)
        judged = [cell.judged for _, cell in self.master.scored() if cell.role == "test"]
        checks = 2 * sum(judged) > len(judged)
        banked = max(sizes.values(), default=0) >= MIN_RIGHT + MIN_WRONG
        return rule(self.course, name, findings, is_shipped(name) or (checks and banked))

    @property
    def _memory(self) -> Path:
        return self.course.root / ".staffroom" / "gate" / f"{self.master.assignment}.json"

    @cached_property
    def _key(self) -> str:
        """All that `run_findings` depends on: everything but the text of cells that never run."""
        notebooks = [
            replace(
                n,
                cells=[
                    c if c.type == "code" else replace(c, source="", released="", attachments={})
                    for c in n.cells
                    if c.role != "text"
                ],
            )
            for n in self.master.notebooks
        ]
        master = replace(self.master, notebooks=notebooks).to_json()
        templates = self.course.questions(self.master.assignment)
        rest = repr((self.rules.limits, self.bank, templates.is_file() and templates.read_bytes()))
        return digest([master, digest_tree(self.rules.files), rest, _machinery()])

    def remembered(self) -> list[Finding] | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return [Finding(*row) for row in json.loads(self._memory.read_bytes())[self._key]]
        return None

    def remember(self, findings: list[Finding]) -> None:
        """A failure is forgotten, since it may have been the machine's."""
        if any(finding.weight in ("wrong", "suspect") for finding in findings):
            self._memory.unlink(missing_ok=True)
        else:
            rows = [astuple(finding) for finding in findings]
            write_atomically(self._memory, json.dumps({self._key: rows}).encode())


@cache
def _machinery() -> str:
    """The gate's own code, the grader's, and the name and version of every installed library."""
    installed = sorted(
        name
        for folder in sys.path
        if os.path.isdir(folder)
        for name in os.listdir(folder)
        if name.endswith((".dist-info", ".egg-info"))
    )
    gate = (read_tree(Path(__file__).parents[1] / part) for part in ("release", "questions"))
    return digest([*map(digest_tree, gate), fingerprint(), *installed])
