"""The worked example of the manual's page on chatbots."""

import re

import pytest
from support import REPOSITORY

from staffroom.course.folder import Course
from staffroom.course.weights import read_weighting
from staffroom.model.standing import Student
from staffroom.results.totals import Part, total_of

PAGE = (REPOSITORY / "docs/totals.md").read_text("utf-8")


def test_the_manuals_settings_give_the_manuals_total(tmp_path):
    (tmp_path / "course.toml").write_text(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)[-1])
    *labs, project = Course(REPOSITORY).sources()
    names = {"labs": labs, "quizzes": ["quiz-1", "quiz-2", "quiz-3"], "exam": ["exam"]}
    names["project"] = [project]
    weighting = read_weighting(Course(tmp_path), [name for own in names.values() for name in own])
    assert {category.name: category.assignments for category in weighting.categories} == names

    rows = re.findall(r"^\| (\w+) \| ([\d, ]+) \| (\d+) \|$", PAGE, re.MULTILINE)
    parts = [
        Part(name, "counts", float(score), 100)
        for group, scores, _ in rows
        for name, score in zip(names[group], scores.split(","), strict=False)
    ]
    total = total_of(Student("ada"), parts, weighting)
    assert total.by_category == pytest.approx({group: float(mean) for group, _, mean in rows})
    assert f"a total of **{total.percent:g}**" in PAGE
