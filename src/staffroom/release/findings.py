"""What the gate finds, and which findings stop a release."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from staffroom.course.folder import Course, choose
from staffroom.model.errors import StaffroomError

# wrong: always refused. suspect: refused until it is accepted in course.toml.
# weak: refused by the strict gate, and otherwise a warning. odd: always a warning.
Weight = Literal["wrong", "suspect", "weak", "odd"]


@dataclass(frozen=True)
class Finding:
    weight: Weight
    text: str
    subject: str = ""  # for a suspicion, what accepting it covers


@dataclass(frozen=True)
class Ruling:
    faults: list[str]
    warnings: list[str]


def is_accepted(course: Course, assignment: str, subject: str) -> bool:
    return f"{assignment}: {subject}" in course.settings.get("accepted", {})


def rule(course: Course, assignment: str, findings: Iterable[Finding], lesson: bool) -> Ruling:
    """A `lesson` meets the strict gate, unless `[gate]` in course.toml says otherwise."""
    strict = _is_strict(course, assignment, lesson)
    ruling, findings = Ruling([], []), list(dict.fromkeys(findings))
    for finding in findings:
        if finding.weight == "suspect":
            if not is_accepted(course, assignment, finding.subject):
                key = f"{assignment}: {finding.subject}"
                # A heading is the one kind of line that means the same after any other.
                ruling.faults.append(
                    f"{finding.text} To release it as it is, add this line at the end of "
                    f"course.toml:\n      [accepted.{json.dumps(key, ensure_ascii=False)}]"
                )
        elif finding.weight == "wrong" or (finding.weight == "weak" and strict):
            ruling.faults.append(finding.text)
        else:
            ruling.warnings.append(finding.text)
    if strict and any(finding.weight == "weak" for finding in findings):
        ruling.faults.append(
            f'This is the strict gate. With `"{assignment}" = "lenient"` below `[gate]` in '
            "course.toml, it only warns of weak checks and thin banks."
        )
    return ruling


def _is_strict(course: Course, assignment: str, default: bool) -> bool:
    table = course.settings.get("gate", {})
    if not isinstance(table, dict) or not all(v in ("strict", "lenient") for v in table.values()):
        raise StaffroomError(
            f'course.toml: below `[gate]`, write lines like `{assignment} = "strict"` or "lenient".'
        )
    named = {choose([k], course.sources(), "for [gate] in course.toml")[0]: table[k] for k in table}
    return named[assignment] == "strict" if assignment in named else default
