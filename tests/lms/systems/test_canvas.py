"""Canvas's LATE mark, and its own late policy."""

from lms.simulated import ADA, collect, for_upload, upload
from lms.week import CLASS, LATER, PUPILS, eight_points, filled, grade, settings


def test_canvas_late_marks_times_and_its_own_policy(course):
    settings(course, '[handed_in.mini]\nada = "2020-11-06 09:00"', side="")
    first = {"lovelaceada_late_101_801_mini.ipynb": eight_points(course)["mini.ipynb"]}
    said = collect(course, first, {"studenttest_999_5_mini.ipynb": ""}, roster=CLASS)
    assert "test student" in said
    grade(course)
    content, said = filled(course, CLASS)
    assert (content, "twice" in said) == (for_upload("Canvas", PUPILS), True)
    collect(course, upload("Canvas", ADA, eight_points(course), LATER, late=True))
    grade(course)
    content, said = filled(course, CLASS)
    assert (content, "before this attempt" in said) == (for_upload("Canvas", PUPILS), True)
    settings(course, side='applied_by = "LMS"')
    assert filled(course, CLASS)[0] == for_upload("Canvas", PUPILS, {ADA: "8"})
    settings(course, '[handed_in.mini]\nada = "2020-11-07 09:00"')
    content, said = filled(course, CLASS)
    assert (content, "twice" in said) == (for_upload("Canvas", PUPILS, {ADA: "4.8"}), False)
