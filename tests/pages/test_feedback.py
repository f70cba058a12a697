import base64
import re
from html import unescape

import pytest
from support import RIGHT, cell, insert, load, mark, notebook, query, run, save, staffroom, work

from staffroom.pages.markup import prose


def page(root, student, name="mini", assignment="mini"):
    return (root / "feedback" / student / assignment / f"{name}.html").read_text()


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html.partition("<body>")[2])).split())


def test_a_page_shows_the_work_and_its_results(graded, command):
    command("feedback")
    text = words(page(graded, "ada"))
    for expected in [
        "8 / 10 so far",
        "why … not marked yet / 2",
        "missing, and restored: total-visible",
        "Subtract each column's mean.",
        "means = np.mean(X, axis=0)",
        "plt.show() my own words",
    ]:
        assert expected in text
    assert '<img src="data:image/png;base64,iVBOR' in page(graded, "ada")
    assert "Square each entry first." in words(page(graded, "00123"))
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in page(graded, "00123")
    assert "why ○ 0 / 2" in words(page(graded, "blank"))
    held = words(page(graded, "held"))
    assert "is a web page" in held and "hand in that file" in held and "Ask for" not in held
    assert not (graded / "feedback/absent").exists()
    assert (graded / "feedback/ada/mini/submission_secret.txt").read_text() == "abc123"
    assert (graded / "feedback/ada/mini/timestamp.txt").exists()


def test_no_page_holds_a_secret(graded, command):
    command("feedback")
    secrets = ["secret_table", "8675309", "keepdims", "np.square", "given (7", "test_pick_is_right"]
    secrets += ["One point for the mean", "points at the mean", "Traceback"]
    for student in ["ada", "00123", "blank", "held"]:
        html = page(graded, student)
        assert [secret for secret in secrets if secret in html + words(html)] == []


def test_marks_comments_and_penalty_reach_the_page(graded, command):
    mark(graded, "ada", "why", 1.5)
    mark(graded, "ada", "pick-hidden", 0.5)
    query(graded, "UPDATE comment SET manual_comment = 'Say <b>why</b>.'")
    (graded / "course.toml").write_text(
        '[due]\nmini = "2027-02-05 12:00 UTC"\n[late]\npercent_per_day = 25'
    )
    command("feedback", "--student", "ada")
    text = words(page(graded, "ada"))
    assert "6 / 10 1 day late, -25%. That takes 2 off the 8 points" in text
    assert "changed this from the automatic 2" in text
    assert "Mark ◐ 1.5 / 2 Comment from the staff Say <b>why</b>." in text
    assert not (graded / "feedback/blank").exists()


def test_a_stale_page_is_noticed_and_then_replaced_or_removed(graded, command):
    command("feedback")
    assert "out of date" not in command("status")
    mark(graded, "ada", "why", 2)
    (graded / "submitted/blank/mini/more.txt").touch()
    own = graded / "feedback/blank/mini/from-the-ta.html"
    own.write_text("See me.")
    assert "Feedback is out of date for ada, blank." in command("status")
    assert "1 not graded" in command("feedback", fails=True)
    assert "10 / 10" in words(page(graded, "ada"))
    assert list(own.parent.iterdir()) == [own]
    assert "out of date" not in command("status")


def test_an_ordinary_assignment_of_two_notebooks(tmp_path):
    hidden = """
        assert double(0) == 0
        ### BEGIN HIDDEN TESTS
        print("CLASSIFIED")
        assert double(4321) == 8642
        ### END HIDDEN TESTS
    """
    solution = "def double(x):\n    ### BEGIN SOLUTION\n    return x + x\n    ### END SOLUTION"
    task = "## Explore\n\nTry it.\n\n=== BEGIN MARK SCHEME ===\nCLASSIFIED\n=== END MARK SCHEME ==="
    first = [
        cell("## Doubling (3 points)\n\n![A plan](plan.png)", "markdown"),
        cell(solution, name="double", answer=True),
        cell(hidden, name="check", points=3),
    ]
    save(tmp_path / "source/ps/one.ipynb", notebook(first))
    save(
        tmp_path / "source/ps/two.ipynb",
        notebook([cell(task, "markdown", "task", points=4, task=True)]),
    )
    (tmp_path / "source/ps/plan.png").write_bytes(b"plan")
    staffroom(tmp_path, "release")
    answers = {"double": "def double(x):\n    print(x)\n    return x"}
    save(tmp_path / "submitted/ada/ps/one.ipynb", work(tmp_path, answers, "ps", "one"))
    second = load(tmp_path / "release/ps/two.ipynb")
    second["cells"].append(cell("print(6 * 7)"))
    save(tmp_path / "submitted/ada/ps/two.ipynb", second)
    for step in (["autograde"], ["feedback"], ["sheets", "ps"]):
        staffroom(tmp_path, *step)
    one, two = (page(tmp_path, "ada", name, "ps") for name in ("one", "two"))
    assert "Doubling ✗ 0 / 3 twoPoints Explore … not marked yet / 4" in words(one)
    assert base64.b64encode(b"plan").decode() in one
    assert "Try it." in words(two)
    assert "print(6 * 7) 42" in words(two)
    assert not re.search("CLASSIFIED|4321|x \\+ x", words(one) + words(two))
    sheet = (tmp_path / "sheets/ps/two-task.csv").read_text()
    assert "MARK SCHEME,CLASSIFIED" in sheet
    assert "[Output]\n42" in sheet


def test_nbgrader_generates_the_same_page(graded, command):
    run(graded, "nbgrader", "generate_feedback", "mini", "--student", "ada")
    theirs = page(graded, "ada")
    command("feedback")
    assert page(graded, "ada") == theirs


@pytest.mark.parametrize(
    "text, expected",
    [
        ("$a_1 * b_1 * c$", "<msub><mi>b</mi><mn>1</mn></msub>"),
        ("$$\nx\n- y\n$$", 'display="block"'),
        (r"\begin{align} a &= b \\ c &= d \end{align}", "<mtable"),
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "<mtable"),
        ("| $|x|$ |\n| - |\n| 1 |", "<th><math"),
        ("`$x$` and\n```\n$y$\n```", "<code>$x$</code> and</p>\n<pre><code>$y$"),
        (r"\$5 or \$6", "$5 or $6"),
        (r"$\frac{1}{$", r"<code>\frac{1}{</code>"),
        (r"$\newcommand{\a}{\a\a}\a$", "<code>"),
        ("$" * 30_000, "<pre>$$$"),
    ],
    ids=lambda text: text[:20],
)
def test_mathematics(text, expected):
    assert expected in prose(text)


def test_an_attached_picture_is_embedded():
    html = prose("![](attachment:a%20b.png)", {"attachment:a b.png": "data:image/png;base64,AA"})
    assert 'src="data:image/png;base64,AA"' in html


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[x](javascript:alert(1))",
        '<a href="data:text/html,x">x</a>',
        "![x](http://127.0.0.1/x.png)",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\text{<script>alert(1)</script><img src=x onerror=alert(1)>}$",
        r'![$\text{" onerror="alert(1)}$](x)',
    ],
)
def test_markup_is_inert(text, trusted):
    html = re.sub(r' alt="[^"]*"', "", prose(text, trusted=trusted))
    assert not re.search(r"<script|<[^>]*\s(on\w+|href|src)=", html)


def test_nothing_that_a_hidden_test_left_behind_reaches_the_page(course):
    logs = "seen = []\ndef centre(X):\n    seen.append(X.shape)\n    return X - X.mean(0)"
    document = insert(work(course, RIGHT | {"centre": logs}), "end", "print('log:', seen)")
    document["cells"][-1]["outputs"] = [{"output_type": "stream", "text": "log: [(2, 2)]"}]
    save(course / "submitted/ada/mini/mini.ipynb", document)
    staffroom(course, "autograde")
    staffroom(course, "feedback")
    page = (course / "feedback/ada/mini/mini.html").read_text()
    assert "log: [(2, 2)]" in page and "(7, 3)" not in page
    assert "(7, 3)" in (course / "autograded/ada/mini/mini.ipynb").read_text()
