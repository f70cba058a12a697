"""Pictures and rich outputs, from the student's notebook to the graded copy and the feedback."""

import base64
import io
import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from support import RIGHT, find, graded_copy, insert, load, save, work

from staffroom.course.folder import Course
from staffroom.course.graded_copy import read_graded_copy
from staffroom.gradebook import assignments, store
from staffroom.model.exercises import exercises_in

DRAWING = '<svg width="37" height="9"><rect width="37" height="9"/></svg>'
DISPLAYS = f"""
import pandas as pd
from IPython.display import HTML, SVG, Image, Javascript, Markdown, Math, display
display(Math(r"\\sigma^2"), Markdown("**ten rows**, a<b"), SVG({DRAWING!r}), Image("figs/a.gif"))
display(HTML('<img src="figs/a.gif">'), Javascript("window.ran=1"))
pd.DataFrame({{"variance": [4.25, 1.5]}}).style.highlight_max(color="gold")
"""


def picture(kind="PNG", colour="teal"):
    stream = io.BytesIO()
    Image.new("RGB", (37, 20), colour).save(stream, kind)
    return stream.getvalue()


def encoded(kind="PNG"):
    return base64.b64encode(picture(kind)).decode()


WAYS = [
    '<img src="attachment:w.png" width=300>',
    "![](attachment:w.png 'A title')",
    "![a [b]](attachment:my%20w%20(1).webp)",
    "![](attachment:drawn.svg)",
    "![](w.jpg)",
    "<IMG alt='a' SRC=./figs/a.gif />",
    "![](<figs/b c.svg>)",
    r"![](C:\Users\me\Renamed.PNG)",
    "![](../above.png)",
    f"![](data:image/png;base64,{encoded()})",
    f"![][one]\n\n[one]: <data:image/gif;base64,{encoded('GIF')}>",
    DRAWING,
]
FILES = {
    "in/w.jpg": picture("JPEG"),
    "in/figs/a.gif": picture("GIF"),
    "in/figs/b c.svg": DRAWING.encode(),
    "in/renamed-1.png": picture(),
    "above.png": picture(),
}
ANSWER = "\n\n".join(["When a<b, 4*4 + 2*2 is \\(x^2\\).", *WAYS])


def illustrated(course):
    # Above the hidden tests, so that feedback shows the grader's own outputs.
    document = insert(work(course, RIGHT | {"why": ANSWER}), "show", DISPLAYS)
    find(document, "why")["attachments"] = {
        "w.png": {"image/png": encoded()},
        "my w (1).webp": {"image/webp": encoded("WEBP")},
        "drawn.svg": {"image/svg+xml": DRAWING},
    }
    return FILES | {"in/mini.ipynb": json.dumps(document).encode()}


def hand_in_files(course, student, files):
    for name, content in files.items():
        path = course / "submitted" / student / "mini" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def feedback(course, student):
    html = (course / "feedback" / student / "mini/mini.html").read_text()
    return BeautifulSoup(html, "html.parser")


def test_pictures_and_outputs_reach_the_graded_copy_and_the_feedback(graded, command):
    hand_in_files(graded, "eve", illustrated(graded))
    command("autograde")
    command("feedback")
    copy = load(graded / "autograded/eve/mini/mini.ipynb")
    assert find(copy, "why")["source"].count('<img src="data:image/') == len(WAYS)
    kinds = {
        kind for c in copy["cells"] for o in c.get("outputs", []) for kind in o.get("data", ())
    }
    assert kinds == {"text/html", "text/plain"}
    displays, *_, answer = feedback(graded, "eve").select(".own")
    assert len(answer.select("img[src]")) == len(WAYS)
    assert answer.select_one("img")["width"] == "300"
    assert "When a<b, 4*4 + 2*2 is" in answer.get_text()
    assert len(displays.select("img[src]")) == 3
    assert displays.select_one("msup").get_text() == "σ2"
    assert displays.select_one("strong").get_text() == "ten rows"
    assert "4.25" in displays.select_one("td[style*=gold]").get_text()

    with store.connect(Course(graded)) as db:
        notebook = assignments.released(db)[0].notebooks[0]
    assert ANSWER in [
        cell.text for cell in read_graded_copy(Course(graded), "eve", "mini", notebook)
    ]


def test_another_picture_is_another_answer(grade, released_mini):
    document = work(released_mini, RIGHT | {"why": "![](w.png)"})
    results = [grade({"mini.ipynb": document, "w.png": picture(colour=c)}) for c in ("red", "blue")]
    assert len({result.notebooks["mini"].answers["why"] for result in results}) == 2
    assert "is missing" in find(graded_copy(grade(document)), "why")["source"]


def test_a_cell_that_fails_here_shows_what_it_saved(grade, released_mini):
    source = "from IPython.display import Image\nImage('photo.png')"
    document = insert(work(released_mini), "end", source)
    bundles = [{"image/png": encoded()}, {"text/html": ["<b onclick=x()>", "mine"]}]
    bundles += [{"image/png": 3}, {"image/png": "a"}]
    document["cells"][-1]["outputs"] = [{"output_type": "display_data", "data": b} for b in bundles]
    outputs = json.dumps(graded_copy(grade(document))["cells"][-1]["outputs"])
    assert "As saved" in outputs and encoded() in outputs and "<b>mine</b>" in outputs


def test_a_graded_copy_of_the_first_release_still_shows(graded, command):
    path = graded / "autograded/ada/mini/mini.ipynb"
    copy = load(path)
    find(copy, "why")["source"] = "As a< b: ![mine](attachment:my%20plot.png)"
    find(copy, "why")["attachments"] = {"my%20plot.png": {"image/png": encoded()}}
    save(path, copy)
    command("feedback")
    page = feedback(graded, "ada")
    assert encoded() in page.select_one("img[alt=mine]")["src"]
    assert "As a< b:" in page.get_text()


def test_the_report_names_a_question_by_its_topic_and_its_id(graded, command, monkeypatch):
    with store.connect(Course(graded)) as db:
        master = assignments.released(db)[0]
    notebook = master.notebooks[0]
    headings = "## 2. The best line\n\n### An aside\n\n### Question 1 (2 points)"
    cells = [replace(c, released=headings) if c.id == "why-prompt" else c for c in notebook.cells]
    exercises = exercises_in(replace(notebook, cells=cells))
    monkeypatch.setattr("staffroom.pages.report.scored_exercises", lambda master: exercises)
    command("report")
    report = BeautifulSoup((graded / "report.html").read_text(), "html.parser")
    assert "Question 1 why The best line" in " ".join(report.get_text(" ").split())
    assert "Mini lesson" not in report.get_text()


@pytest.mark.slow
def test_pages_fit_a_phone(graded, command):
    from browser import chromium
    from support import query

    formula = " + ".join(f"x_{{{n}}}" for n in range(40))
    wide = f"${formula}$\n\n$${formula}$$\n\n{'|word' * 30}|\n{'|-' * 30}|\n\n{'long' * 50}"
    files = illustrated(graded)
    document = json.loads(files["in/mini.ipynb"])
    insert(document, "centre", f"print({'wide ' * 60!r})")
    hand_in_files(graded, "eve", files | {"in/mini.ipynb": json.dumps(document).encode()})
    command("autograde")
    query(graded, "UPDATE comment SET manual_comment = ?", wide)
    command("feedback")
    command("report")
    pages = [graded / "report.html", *graded.glob("feedback/[eh]*/mini/mini.html")]
    with chromium(width=375) as (page, refused):
        for path in sorted(pages):
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") == 375, path
            assert page.evaluate("[...document.images].every(i => i.naturalWidth == 37)")
            if "eve" in path.parts:
                for box in (
                    "pre.code",
                    "math[display=inline]",
                    "math[display=block]",
                    ".comment table",
                ):
                    scrolls = "all => all.some(box => box.scrollWidth > box.clientWidth + 100)"
                    assert page.locator(box).evaluate_all(scrolls), box
        assert refused == []
