import json
import re
import zipfile

import pytest
from browser import chromium
from support import find, mini_master, save, staffroom

from staffroom.course.files import write_tree
from staffroom.course.folder import Course
from staffroom.questions.exam_texts import exam_texts
from staffroom.questions.files import read_templates
from staffroom.questions.practice import lesson_practice, practice_page

FIRST, SECOND = "01-svd-by-hand", "02-pca-from-scratch"
FRACTION = """
from fractions import Fraction
from staffroom.questions import Number, Problem, Slip, template

@template("A </script> share")
def share(draw):
    a = draw.pick([3])
    slip = Slip("<b>upside down", Fraction(5, a), "Turn it over.")
    part = Number("Its share", Fraction(a, 5), slip, check=lambda a: a / 5)
    return Problem("$<<a>>$ of 5", part, working="Divide by 5.", values=locals())
"""


def building_on(lesson):
    master = mini_master()
    master["metadata"]["staffroom"] = {"builds_on": [lesson]}
    return master


def topics(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page.decode())[1])


@pytest.mark.slow
def test_the_zip_has_practice_on_the_lesson_and_on_those_that_it_builds_on(course, with_templates):
    templates = with_templates(course)
    templates.questions(SECOND).rename(templates.questions("mini"))
    save(course / f"source/{FIRST}/a.ipynb", mini_master())
    for name, earlier in (("mini", "between"), ("between", FIRST)):
        save(course / f"source/{name}/{name}.ipynb", building_on(earlier))
    staffroom(course, "release", "mini")
    page = zipfile.ZipFile(course / "release/mini.zip").read("mini/practice.html")
    assert {(t["lesson"], t["earlier"]) for t in topics(page)} == {("mini", False), (FIRST, True)}
    assert not re.search(rb"draw\.(integer|pick)|lambda ", page)

    kept = exam_texts(templates)
    assert len(kept) == 4 and all(kept.values())
    shown = " ".join(json.dumps(topics(page)).replace("\\n", " ").split())
    assert not [text for texts in kept.values() for text in texts if text in shown]


def test_the_search_for_exam_texts_finds_a_template_that_is_let_out(tmp_path, with_templates):
    course = with_templates(tmp_path)
    kept = exam_texts(course)[f"{FIRST}/two_clues"]
    path = course.questions(FIRST)
    path.write_text(path.read_text().replace(", exam=True", ""))
    assert any(text.encode() in practice_page(course, FIRST) for text in kept)


def test_a_lesson_that_the_course_lacks_is_not_mixed_in(tmp_path, with_templates):
    save(tmp_path / f"source/{SECOND}/a.ipynb", building_on(FIRST))
    page = lesson_practice(with_templates(tmp_path), SECOND)["practice.html"]
    assert {topic["lesson"] for topic in topics(page)} == {SECOND}


def test_a_skip_takes_the_templates_that_need_it_or_its_dependants(tmp_path, with_templates):
    course, master = with_templates(tmp_path), mini_master()
    find(master, "total")["metadata"]["tags"] = ["needs:centre"]
    save(tmp_path / "source/mini/mini.ipynb", master)
    needing = FRACTION.replace('share")\ndef share', 'share", needs="total")\ndef other')
    course.questions("mini").write_text(FRACTION + needing)
    whole = practice_page(course, "mini")
    write_tree(course.release("mini"), {"practice.html": whole})
    (tmp_path / "course.toml").write_text('[lessons.mini]\nskip = ["centre"]')
    left = lesson_practice(Course(tmp_path), "mini")["practice.html"]
    assert len(topics(whole)) == 2 and topics(left) == topics(whole)[:1]


def test_a_page_follows_an_edit_to_its_templates(tmp_path, with_templates):
    course = with_templates(tmp_path)
    course.questions("own").write_text(FRACTION)
    course.release("own").mkdir(parents=True)
    (course.release("own") / "practice.html").write_bytes(practice_page(course, "own"))
    course.questions("own").write_text(FRACTION.replace("Turn it", "Flip it"))
    assert b"Flip it" in lesson_practice(course, "own")["practice.html"]


@pytest.mark.slow
def test_a_student_practises_on_a_phone(tmp_path, with_templates):
    course = with_templates(tmp_path)
    course.questions("own").write_text(course.questions(SECOND).read_text() + FRACTION)
    (path := tmp_path / "practice.html").write_bytes(practice_page(course, "own", [FIRST]))
    with chromium(360, 740) as (page, refused):
        page.goto(path.as_uri())
        page.select_option("#topic", label="A </script> share")

        def verdict(typed):
            page.fill("[name=part0]", typed)
            page.press("[name=part0]", "Enter")
            return page.inner_text(".verdict")

        assert verdict("5/3") == "✗ A common slip: <b>upside down. Turn it over."
        for typed in ("3/5", "0.6", "0,6", " .60 ", "6 / 10", "−3/−5", "⅗", "sqrt(0.36)", "3√4/10"):
            assert verdict(typed).startswith("✓"), typed
        for typed in ("0.61", "-0.6", "6"):
            assert verdict(typed).startswith("✗"), typed
        for typed in ("", "x", "3/0", "1 1/2", "3/5/1", "0.6.1"):
            assert verdict(typed).startswith("○"), typed
        page.click("#show")
        assert "Answer: 3/5" in page.inner_text("#working")

        page.select_option("#topic", "")
        seen = []
        for _ in range(12):
            seen.append(page.inner_text("#title"))
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            page.click("#next")
        assert seen.index("A </script> share") == 2
        assert {template.title for template in read_templates(course, FIRST).practice} & set(seen)
        page.reload()
        assert page.inner_text("#title") == "A </script> share"
        assert not refused
