import re

import nbformat
import pytest
from support import REPOSITORY, staffroom

from staffroom.course.folder import Course
from staffroom.course.needs import exercises
from staffroom.course.new_course import create_course
from staffroom.questions.files import lessons_with_templates, read_templates
from staffroom.questions.proof import lesson_faults, proof_draws

MANUAL = (REPOSITORY / "docs/questions.md").read_text("utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
CHOICE = """
from staffroom.questions import Choice, Problem, Slip, template

@template("Larger")
def larger(draw):
    a, b = draw.sample(range(50), 2)
    slip = Slip("smaller", int(a > b), "That is the smaller.")
    part = Choice("Which?", ["a", "b"], int(a < b), slip, check=lambda a, b: [a > b, b > a])
    return Problem("$<<a>>$ or $<<b>>$", part, working="$<<-a>>$", values=locals())
"""


def write(root, text):
    (root / "questions").mkdir(exist_ok=True)
    (root / "questions/mini.py").write_text(text, "utf-8")
    return Course(root)


@pytest.mark.parametrize("text", [EXAMPLE, CHOICE, "\ufeff" + EXAMPLE.replace("\n", "\r\n")])
def test_a_sound_template_passes(tmp_path, text):
    assert lesson_faults(write(tmp_path, text), "mini") == []


@pytest.mark.parametrize(
    ("text", "old", "new", "fault"),
    [
        (EXAMPLE, "   s1**2 + s2**2,", "   s1**2 + s2**2 + (s1 == 17),", "but the check gives"),
        (EXAMPLE, "(s1 + s2) ** 2", "s1 * s1 + s2 * s2", "“added first” gives the right answer"),
        (EXAMPLE, "integer(6, 20)", "integer(6, 7)", "Vary the answer more"),
        (EXAMPLE, "lambda s1, s2:", "lambda s1:", "uses `s2`"),
        (EXAMPLE, "and $<<s2>>$,", "and another,", "uses `s2`"),
        (EXAMPLE, "$<<s1>>$ and", "<<s1>> \\\\ge", "outside dollars"),
        (EXAMPLE, "and no others", "at $10 each", r"write a price as \$10"),
        (EXAMPLE, "<<s1>>^2", r"<<s1>> \times <<s1>>", r"loses the start of `\times`"),
        (EXAMPLE, "<<s1>>^2", r"\frac{1}{2}", r"loses the start of `\frac`"),
        (EXAMPLE, "$<<s1>>$ and", r"$<<s1>> \ne 0$ and", r"loses the start of `\ne`"),
        (EXAMPLE, "<<s1>>^2", "<<s3>>^2", "'s3' is undefined"),
        (EXAMPLE, "integer(2, 5)", "integer(2, 5) / 0", "line 8 stops with ZeroDivisionError"),
        (EXAMPLE, '("The size of a matrix")', "", "give the template a title"),
        (EXAMPLE, "import numpy as np", "import numpy as", "SyntaxError"),
        (EXAMPLE, "Slip(", "# Slip(", "at least one `Slip`"),
        (CHOICE, "[a > b, b > a]", "[a > b, True]", "finds (a) and (b) true"),
        (CHOICE, "    slip =", "    draw.require(a > b or a < 5)\n    slip =", "(a) is right in"),
        (CHOICE, "int(a < b)", "2", "not the index of an option"),
    ],
)
def test_a_faulty_template_is_named(tmp_path, text, old, new, fault):
    assert old in text
    faults = lesson_faults(write(tmp_path, text.replace(old, new)), "mini")
    assert fault in "\n".join(faults)
    assert all(each.startswith("questions/mini.py") for each in faults)


def test_raw_text_and_line_breaks_lose_no_command(tmp_path):
    text = EXAMPLE.replace('working="Turning', r'working="So:\nAs ever, " r"$1 \times 2$. Turning')
    assert lesson_faults(write(tmp_path, text), "mini") == []
    broken_hint = EXAMPLE.replace("value, and then", r"value,\nand then")
    assert lesson_faults(write(tmp_path, broken_hint), "mini") == []


def test_a_draw_on_which_a_slip_is_right_is_never_used(tmp_path):
    course = write(tmp_path, EXAMPLE.replace("integer(2, 5)", "integer(0, 5)"))
    (template,) = read_templates(course, "mini").templates
    assert not any("$0$" in variant.prompt for variant in proof_draws(template))


def test_a_leading_minus_is_kept(tmp_path):
    (template,) = read_templates(write(tmp_path, CHOICE), "mini").templates
    for variant in proof_draws(template, 5):
        assert int(variant.working.strip("$")) == -int(variant.prompt.split("$")[1])


@pytest.mark.slow
def test_a_faulty_template_stops_a_release_that_passed_before(course):
    write(course, EXAMPLE.replace("   s1**2 + s2**2,", "   s1**2,"))
    assert "`size_of_matrix`" in staffroom(course, "release", fails=True)


def test_init_copies_only_its_lessons_templates(tmp_path):
    create_course(tmp_path, ["02"])
    assert lessons_with_templates(Course(tmp_path)) == ["02-pca-from-scratch"]


@pytest.mark.parametrize("lesson", lessons_with_templates(Course(REPOSITORY)))
def test_each_lesson_has_templates_for_practice_and_for_exams(lesson):
    file = read_templates(Course(REPOSITORY), lesson)
    assert len(file.practice) >= 3
    assert len(file.templates) - len(file.practice) >= 2
    assert all(proof_draws(template, 3) for template in file.templates)
    (master,) = Course(REPOSITORY).masters(lesson)
    known = exercises(nbformat.read(master, 4).cells)
    assert all(template.needs <= known.keys() for template in file.templates)
