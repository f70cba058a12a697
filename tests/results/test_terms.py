"""A line in course.toml means its student, or is pointed out."""

import pytest
from lms.simulated import ZOE, cli
from lms.week import exported, settings


@pytest.mark.parametrize(
    ("name", "score"), [("ADA", "8"), ('"Ada@example.edu"', "8"), ("adda", "")]
)
def test_a_setting_means_its_student_or_no_penalty_is_final(moodle_week, name, score):
    settings(moodle_week, f'[extensions.mini]\n{name} = "waived"')
    assert exported(moodle_week) == {"ada": score, "sam": "9", "wli1": "", ZOE.login: "8"}


def test_a_time_or_an_excuse_for_nobody_stops(moodle_week):
    for line in (
        '[handed_in.mini]\nsmm = "2020-11-09 09:00"',
        '[extensions.mini]\nsmm = "excused"',
    ):
        settings(moodle_week, line)
        assert "names `smm`" in cli(moodle_week, "export", fails=True)


def test_a_late_policy_needs_a_due_date(moodle_week):
    policy = "[late]\npercent_per_day = 20\n"
    (moodle_week / "course.toml").write_text(policy)
    assert "no due date" in exported(moodle_week, column="note")["ada"]
    assert exported(moodle_week)["ada"] == ""
    (moodle_week / "course.toml").write_text(f'{policy}[due]\nmini = "none"')
    assert exported(moodle_week)["ada"] == "8"
