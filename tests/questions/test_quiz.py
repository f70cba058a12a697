import csv
import json
import re
import shutil
from contextlib import chdir

import numpy as np
import pytest
from browser import chromium
from click.testing import CliRunner
from desk_support import Tab
from support import REPOSITORY, auto_scores, cell, find, hand_in, load, save, staffroom

from staffroom.cli import main
from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.questions.exam_texts import exam_texts
from staffroom.questions.paper import Printer
from staffroom.questions.quiz import SECRET, write_quiz

TEMPLATES = r"""
import numpy as np
from staffroom.questions import Choice, Number, Problem, Slip, template

@template("A share")
def share(draw):
    secret = draw.integer(1, 60)
    a, b = secret * 7 + 1, draw.integer(1, 400)
    draw.require(a != b)
    slip = Slip("times", a * 7, r"Divide by $7$, not \$7.")
    return Problem(
        r"Let $a = <<a>>$ and $b = <<b>>$, at \$2 or \$3 each.",
        Number("$a / 7$", a / 7, slip, check=lambda a: a / 7),
        Choice("Larger?", ["$a$", "$b$"], int(b > a), check=lambda a, b: [a > b, b > a]),
        working="Divide.",
        values=locals(),
    )
"""
ROSTER = "id,name,email\nada,Ada Lovelace,al@example.org\n007,Émile <b>Borel,eb@example.org\n"


def run(root, *arguments, fails=False):
    with chdir(root):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(done.exit_code) == fails, done.output
    return done.output


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """One drawn question of two parts, and a written one that the instructor has added."""
    root = tmp_path_factory.mktemp("quiz")
    (root / "source").mkdir()
    (root / "questions").mkdir()
    (root / "questions/own.py").write_text(TEMPLATES)
    (root / "roster.csv").write_text(ROSTER, "utf-8")
    shutil.copy(REPOSITORY / "nbgrader_config.py", root)
    (root / SECRET).parent.mkdir()
    (root / SECRET).write_text("fixed")
    run(root, "quiz", "quiz")
    master = load(root / "source/quiz/quiz.ipynb")
    master["cells"] += [
        cell("### Question 2 (3 points)\n\nWhy seven?", "markdown"),
        cell("It is prime.", "markdown", "why", answer=True, points=3),
    ]
    save(root / "source/quiz/quiz.ipynb", master)
    assert "warning" not in staffroom(root, "release")
    return root


@pytest.fixture
def root(released, tmp_path):
    return shutil.copytree(released, tmp_path / "course")


def paper_of(root, student):
    with store.connect(Course(root)) as db:
        return Printer(*assignments.released(db)).paper(student)


def numbers_of(root, student):
    return map(int, re.findall(r"= (\d+)", paper_of(root, student).questions[0].texts[-1]))


def sit(root, student, typed_id, first="{a} / 7"):
    a, b = numbers_of(root, typed_id)
    answers = f"answer_1_part_1 = {first.format(a=a)}\nanswer_1_part_2 = '{'AB'[b > a]}'"
    hand_in(
        root, student, {"student_id": f"student_id = {typed_id!r}", "answer_1": answers}, "quiz"
    )


def exported(root, *options):
    run(root, "export", *options, "-o", "grades.csv")
    rows = csv.DictReader((root / "grades.csv").read_text("utf-8-sig").splitlines())
    return {row["student_id"]: row for row in rows}


def test_the_choice_is_balanced_and_repeatable_and_spares_the_kept(tmp_path, with_templates):
    course = with_templates(tmp_path)
    quiz = write_quiz(course, "a", [], 4, exam=False)
    text = quiz.path.read_text()
    assert [template.lesson[:2] for template in quiz.templates] == ["01", "01", "02", "02"]
    assert not any(words in text for texts in exam_texts(course).values() for words in texts)
    quiz.path.unlink()
    assert write_quiz(course, "a", ["02", "01"], 4, exam=False).path.read_text() == text
    exam = write_quiz(course, "b", ["02"], 3, exam=True)
    assert [template.exam for template in exam.templates] == [True, True, False]
    assert [t.exam for t in write_quiz(course, "c", ["02"], None, exam=True).templates] == [
        True
    ] * 2


def test_the_seed_and_the_templates_do_not_give_away_an_exam(tmp_path, with_templates):
    """A student has both: the seed is in every zip, and the templates are in the package."""
    draws = []
    for owner in ("instructor", "student"):
        course = with_templates(tmp_path / owner)
        (course.root / "course.toml").write_text('seed = "in every zip"\n')
        (course.root / "questions/own.py").write_text(TEMPLATES)
        exam = load(write_quiz(course, "exam", ["own"], 1, exam=True).path)
        draws.append(find(exam, "answer_1-numbers")["source"])
    assert draws[0] != draws[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["quiz", "quiz"], "already holds another master"),
        (["quiz", "../up"], "letters, digits and hyphens"),
        (["quiz", "new", "--questions", "2"], "have 1 templates"),
        (["quiz", "new", "--exam"], "keep no template for exams"),
        (["quiz", "new", "--lesson", "09"], "Choose from: own"),
        (["papers", "quiz"], "--roster"),
        (["papers", "quiz", "--roster", "roster.csv", "-o", "source/quiz"], "goes to students"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_master(root, arguments, said):
    before = {path: path.read_bytes() for path in root.glob("source/*/*")}
    assert said in run(root, *arguments, fails=True)
    assert {path: path.read_bytes() for path in root.glob("source/*/*")} == before


def test_an_exam_names_the_questions_that_can_be_practised(root):
    said = run(root, "quiz", "exam", "--exam", "--questions", "1")
    assert "practise these, with other numbers: 1." in said


def test_the_students_copy_holds_no_answer_and_no_code_of_the_template(released):
    text = (released / "release/quiz/quiz.ipynb").read_text()
    assert not re.search(r"secret|Divide|quiz\.Key|\.own\(|\d\.\d{3}", text)
    assert "answer_1_part_2 = ..." in find(json.loads(text), "answer_1")["source"][-1]


def test_a_quiz_is_graded_by_each_students_own_numbers(root):
    sit(root, "right", " Right", "round({a} / 7, 2)")
    sit(root, "slip", "slip", "{a} * 7")
    sit(root, "copier", "right")
    sit(root, "ada", "al@example.org")
    staffroom(root, "autograde")

    def scores(student):
        return [auto_scores(root)[student][f"answer_1_part_{n}-hidden"] for n in (1, 2)]

    assert [scores(s) for s in ("right", "slip")] == [[2, 2], [0, 2]]
    assert scores("copier") == scores("ada") == [None, None]
    assert "not known to be its student's" in run(root, "status")
    tab = Tab(root, "Ann")
    tab.session = {"assignment": "quiz", "marker": "Ann", "tab": "1", "queue": "waiting"}
    view = tab.ask("next", names=True)
    typed = "right" if "copier" in view["answer"] else "al@example.org"
    assert f"<mn>{next(numbers_of(root, typed))}</mn>" in view["asked"]
    run(root, "feedback")
    page = (root / "feedback/slip/quiz/quiz.html").read_text()
    assert re.search(r"Divide by <math.*, not ＄7", page) and "at ＄2 or ＄3 each" in page
    assert f"<mn>{next(numbers_of(root, 'slip'))}</mn>" in page

    assert "No paper for ada" in run(root, "papers", "quiz", "--roster", "roster.csv")
    staffroom(root, "autograde")  # the roster has shown whose that address is
    assert (scores("ada"), scores("copier")) == ([2, 2], [None, None])


def test_a_number_typed_as_on_paper_earns_its_points_or_waits(root):
    forms = {"comma": "{},{}", "quotes": '"{}.{}"', "minus": "-{},{}"}
    forms |= {"unit": '"{}.{} cm"', "zero": "{},0{}", "sum": "1*{},{}"}
    forms |= {"power": "{}.{}^1", "whole": "{}{}^1", "product": "1({}.{})"}
    forms |= {"unimported": "fabs({}.{})"}
    for student, form in forms.items():
        a, _ = numbers_of(root, student)
        sit(root, student, student, form.format(*f"{a / 7:.2f}".split(".")))
    staffroom(root, "autograde")
    scores = auto_scores(root)
    assert [scores[s]["answer_1_part_1-hidden"] for s in forms] == [2, 2, 0, *[None] * 7]
    assert scores["zero"]["answer_1_part_2-hidden"] is None
    assert "only a person can read" in run(root, "status")


def test_a_quiz_takes_no_slip_day_and_no_extension_for_the_term(root):
    late = 'timezone = "UTC"\n[due]\nquiz = "2020-02-03"\n[late]\ncutoff_days = 0\nslip_days = 2\n'
    (root / "students.toml").write_text(
        '[extensions."*"]\nada = "2 days"\nbob = "waived"\n[extensions.quiz]\ncy = "2 hours"'
    )
    for student in ("ada", "bob", "cy", "di"):
        sit(root, student, student)
        (root / f"submitted/{student}/quiz/timestamp.txt").write_text("2020-02-04 01:00:00 UTC")
    staffroom(root, "autograde")
    (root / "course.toml").write_text(late)
    assert [row["score"] for row in exported(root).values()] == ["0", "0", "4", "0"]
    assert "does not spare ada" in run(root, "status")
    (root / "course.toml").write_text(late + "[supervised]\nquiz = false")
    assert [row["score"] for row in exported(root).values()] == ["4"] * 4


def fill_in_sheet(path, marks):
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    for row, (mark, comment) in zip(rows[1:], marks, strict=False):
        row[2:4] = mark, comment
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


def test_papers_wait_for_marks_which_then_count(root):
    run(root, "papers", "quiz", "--roster", "roster.csv", "-o", "out", "--spares", "2")
    papers, key = ((root / f"out/{name}.html").read_text() for name in ("papers", "key"))
    assert papers.index("&lt;b&gt;Borel") < papers.index("Lovelace") < papers.index("spare-2")
    assert "at $2 or $3 each" in papers
    assert (root / "autograded/ada/quiz/quiz.ipynb").stat().st_size < 5000
    assert "Why seven?" in papers and "prime" not in papers and "times" not in papers
    a, _ = numbers_of(root, "ada")
    assert f"<mn>{a}</mn>" in papers.split("Lovelace")[1]
    right, slip = map(float, re.findall(r"<b>([\d.]+)</b>", key.split("Lovelace")[1])[:2])
    assert np.allclose([right, slip], [a / 7, a * 7], atol=1e-3)
    assert {row["state"] for row in exported(root).values()} == {"waiting"}

    fill_in_sheet(root / "out/sheets/papers.csv", [(1, "Rounded early."), (2, ""), (3, "Good.")])
    assert "holds work" in run(root, "papers", "quiz", "-o", "out", fails=True)
    assert "marks entered: 3, comments entered: 2" in run(root, "marks", "quiz", "out/sheets")
    (root / "roster.csv").write_text(ROSTER + "late,Late Comer,\n", "utf-8")
    run(root, "papers", "quiz", "--roster", "roster.csv", "-o", "out")
    staffroom(root, "autograde", "--force")
    grades = exported(root)
    assert [grades[s]["state"] for s in ("007", "ada", "late")] == ["graded", "waiting", "waiting"]
    totals = exported(root, "--totals")
    assert float(totals["007"]["total_percent"]) == pytest.approx(600 / 7, abs=0.01)
    assert totals["ada"]["total_percent"] == ""
    run(root, "feedback")
    page = (root / "feedback/007/quiz/quiz.html").read_text()
    assert not (root / "feedback/ada").exists()
    assert page.count("Rounded early.") == page.count("Good.") == 1
    assert not re.search("course_seed|Your answer|student id|Hidden tests|A person marks", page)


def test_the_desk_goes_through_papers_in_the_order_of_the_pile(root):
    surnames = ["Abel", "Borel", "Émile", "Fisher", "Gauss"]
    rows = (f"s{9 - n},A {surname}\n" for n, surname in enumerate(surnames))
    (root / "roster.csv").write_text("id,name\n" + "".join(rows), "utf-8")
    run(root, "papers", "quiz", "--roster", "roster.csv")
    tab = Tab(root, "Ann")
    tab.session = {"assignment": "quiz", "marker": "Ann", "tab": "1", "queue": "waiting"}
    for number, surname in enumerate(surnames):
        for box in paper_of(root, f"s{9 - number}").questions[0].boxes:
            view = tab.ask("next", names=True)
            assert surname in view["answer"]
            assert f"<b>{box.answer}</b>" in view["asked"] and ".own(" not in view["asked"]
            tab.ask("save", mark="1")
    assert "to mark: why" in exported(root)["s9"]["note"]


@pytest.mark.slow
def test_a_collected_notebook_takes_the_place_of_a_paper(root, tmp_path):
    sit(root, "ada", "ada")
    (tmp_path / "download").mkdir()
    (root / "submitted/ada/quiz").rename(tmp_path / "download/ada")
    run(root, "papers", "quiz", "--roster", "roster.csv")
    run(root, "collect", "quiz", tmp_path / "download")
    staffroom(root, "autograde")
    grades = exported(root)
    assert (grades["ada"]["score"], grades["007"]["state"]) == ("4", "waiting")


@pytest.mark.slow
def test_a_key_is_not_replaced_by_that_of_other_papers(root):
    run(root, "papers", "quiz", "--roster", "roster.csv")
    key = (root / "papers/quiz/key.html").read_bytes()
    (root / "course.toml").write_text('seed = "another"\n')
    assert "unreleased edits" in run(root, "papers", "quiz", fails=True)
    staffroom(root, "release")
    assert "--replace" in run(root, "papers", "quiz", fails=True)
    assert (root / "papers/quiz/key.html").read_bytes() == key
    run(root, "papers", "quiz", "--replace")
    assert (root / "papers/quiz/key.html").read_bytes() != key


@pytest.mark.slow
def test_each_paper_prints_as_whole_sheets(root):
    run(root, "papers", "quiz", "--roster", "roster.csv", "--spares", "1")
    with chromium() as (page, refused):
        page.goto((root / "papers/quiz/papers.html").as_uri())
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 3 * 2
        assert not refused
