"""Ordinary slips on the page, in a real kernel: each gets one line that says what to do."""

import pytest
from small_lesson import ANSWERS
from support import points

LISTS = "def centre(X):\n    return (X - X.mean(axis=0)).tolist()"
READY = "is ready to hand in"


def test_cells_that_run_out_of_order_say_which_to_run(sit_down):
    student = sit_down()
    for name in ("show-widget", "centre-visible", "numbers", "show"):
        assert student.run(name).text == "UsageError: Run the cells above first."
    student.run("setup")
    assert student.run("show-centred").text == "○ This cell waits on `centre`."
    student.run("centre")
    assert "waits on the check of `centre`" in student.run("show-centred").text
    student.run("centre-visible")
    assert student.run("show-centred").text == (
        "○ This cell cannot run yet. It needs `sample`. First run the cell under "
        '"Mini lesson" that has `sample = np.arange(6.0).reshape(3, 2)`.'
    )
    assert "has `Your numbers" in student.run("half", "half = mine.n / 2").text
    student.run("show")
    assert student.run("show-centred").outputs[0]["data"]["text/plain"].endswith("2.0)")


def test_slips_in_an_answer_are_named_and_reused_names_do_no_harm(sit_down):
    student = sit_down(ANSWERS | {"centre": LISTS}, sends_cell_ids=False)
    assert not any(shown.stopped for shown in student.run_all().values())
    assert student.value("type(centre(sample)).__name__") == "list"

    student.run("centre", LISTS.replace("):", ")"))
    said = student.run("centre-visible").text
    assert "The cell of `centre` did not run: it stopped with SyntaxError" in said
    assert student.run("show-centred").text == "○ This cell waits on `centre`."
    student.run("centre", LISTS)
    assert student.run("show-widget").drew, "its check is made again, quietly"

    assert 'pick = "d"' in student.run("pick", "pick = d").text
    assert 'pick = "d"' in student.run("pick-visible").text
    student.run("half", "half = 14,50")
    assert student.run("half-visible").text.startswith("✓")
    for typed in ("14,500", "14,05"):
        student.run("half", f"half = {typed}")
        assert "decimal point" in student.run("half-visible").text

    student.execute("check = expect = cases = plots = sample = centred = drawn = max = 0")
    assert student.run("total-visible").text == "✓ `total` passed."
    shown = student.run("show-widget")
    assert shown.drew
    assert "uses the lesson's `centred`, `plots`, `sample`, and not yours" in shown.text
    assert student.value("[check, sample, max]") == [0, 0, 0]

    said = student.execute("widgets.explore(None, 'Nothing.', k=5)").text
    assert said.startswith("✗ `explore` stopped with AttributeError")
    assert "\n" not in said
    assert "Traceback" in student.execute("1 / 0").text, "the student's own error is left alone"


def test_hand_in_asks_for_a_save_and_notices_new_numbers(sit_down):
    student = sit_down()
    student.run_all()
    for name, source in (("pick", 'pick = "a"'), ("centre", "def centre(X:")):
        student.run(name, source)
        assert "Save first" in student.hand_in()
        student.run(name, ANSWERS[name])

    student.type("student_id", 'student_id = "ada7"')
    student.run_all()
    student.save()
    said = student.hand_in()
    assert "The numbers of Question 2 (half) have changed" in said
    assert READY not in said
    student.run("half", "half = 15")
    student.save()
    assert READY in student.hand_in()


@pytest.mark.slow
def test_hand_in_names_causes_in_the_words_of_the_page(sit_down):
    blank = {"student_id": 'student_id = "..."', "why": "YOUR ANSWER HERE", "pick": "pick = ..."}
    student = sit_down(ANSWERS | blank | {"centre": "def centre(X):\n    return X"})
    student.type("half", "half = mine.n / 2")
    student.delete("pick-visible")
    student.add("scratch", "print(centred)", below="show-centred")
    student.save()
    student.run("setup")
    said = student.hand_in()
    for line in (
        "○ Not attempted: Question 1 (pick), Question 2 (half)",
        "○ Your student id is blank.",
        "Subtract the mean of each column.",
        "○ Written answers still blank: Question 3.",
    ):
        assert line in said
    assert "stopped with" not in said
    assert READY not in said


@pytest.mark.slow
def test_new_numbers_are_noticed_after_a_restart(sit_down):
    student = sit_down()
    student.run_all()
    student.type("student_id", 'student_id = "ada7"')
    student.save()
    student.restart()
    student.run_all()
    student.save()
    assert "The numbers of Question 2 (half) have changed" in student.hand_in()


@pytest.mark.slow
@pytest.mark.parametrize("uses", ["centre(X).max()", "centred.max()"])
def test_hand_in_and_the_grader_agree_on_a_list(sit_down, grade, released, uses):
    total = f"def total(X):\n    return (X * X).sum() + 0 * {uses}"
    student = sit_down(ANSWERS | {"centre": LISTS, "total": total})
    passed_here = not student.run_all()["total-visible"].stopped
    passed_there = bool(points(grade(student.document, released))["total-visible"])
    assert (READY in student.hand_in()) == passed_there
    assert passed_here == passed_there


@pytest.mark.slow
def test_a_deleted_helper_is_not_taken_for_an_unsaved_one(sit_down):
    student = sit_down(ANSWERS | {"centre": "def centre(X):\n    return X - means(X)"})
    student.add("helper", "def means(X):\n    return X.mean(0)", below="show")
    student.run_all()
    student.delete("helper")
    student.save()
    said = student.hand_in()
    assert "name 'means' is not defined" in said
    assert "Passed here, but not from the top: centre" in said


@pytest.mark.slow
def test_an_answer_built_on_a_reused_name_is_not_called_ready(sit_down):
    student = sit_down(ANSWERS | {"half": "half = centred.max()"})
    student.add("scratch", "sample = 7", below="show")
    assert not student.run_all()["half-visible"].stopped
    student.save()
    said = student.hand_in()
    assert "Passed here, but not from the top: Question 2 (half)" in said
    assert READY not in said
