"""Formgrader and the feedback page, in a real browser."""

import base64
import io

import pytest
from browser import chromium, jupyter_lab
from PIL import Image
from support import RIGHT, auto_scores, cell, find, save, staffroom, work

pytestmark = pytest.mark.slow

RUN = "window.ran=1"
MARKDOWN = [
    f"<script>{RUN}</script>",
    f"<img src=x onerror={RUN}>",
    f"<svg onload={RUN}>",
    f"[inline](javascript:{RUN})",
    f"[named][a]\n\n[a]: javascript:{RUN}",
    f"<javascript:{RUN}>",
    f"&lt;img src=x onerror={RUN}&gt;",
    f"$\\href{{javascript:{RUN}}}{{x}}$",
    f"$&#92;href{{javascript:{RUN}}}{{x}}$",
    f"$\\text{{<img src=x onerror={RUN}>}}$",
    f'```"><img src=x onerror={RUN}>\nx\n```',
    f'```mermaid\ngraph TD\nclick A "javascript:{RUN}"\n```',
    "![lost](attachment:lost.png)",
]
OUTPUTS = f"""
from IPython.display import HTML, SVG, Javascript, Markdown, display
tag = "<img src=x onerror={RUN}>"
display(HTML(tag), Markdown(tag), Javascript("{RUN}"), SVG('<svg onload="{RUN}"></svg>'))
print(tag)
raise ValueError(tag)
"""
ACTIVE = """root => [...root.querySelectorAll('*')].filter(element =>
    element.matches('script:not([type^="math/"]), iframe, .mermaid')
    || [...element.attributes].some(a => /^on/.test(a.name) || /^\\s*javascript:/i.test(a.value))
).map(element => element.outerHTML)"""


def hand_in_active_content(course):
    picture = io.BytesIO()
    Image.new("RGB", (37, 20), "teal").save(picture, "PNG")
    document = work(course, RIGHT | {"why": "As $a<b$: ![mine](attachment:my%20plot.png)"})
    bundle = {"image/png": base64.b64encode(picture.getvalue()).decode()}
    find(document, "why")["attachments"] = {"my plot.png": bundle}
    document["cells"][1:1] = [*(cell(text, "markdown") for text in MARKDOWN), cell(OUTPUTS)]
    save(course / "submitted/ada/mini/mini.ipynb", document)


def assert_inert(page, selector):
    work = page.locator(selector)
    assert work.evaluate(ACTIVE) == []
    assert page.evaluate("window.ran") is None
    assert f"<img src=x onerror={RUN}>" in work.inner_text()
    assert work.locator("img[alt=mine]").evaluate("image => image.naturalWidth") == 37


def press_autograde(page, server):
    server.open(page, "formgrader/manage_submissions/mini")
    page.locator("td.autograde a").click()
    page.get_by_text("Successfully autograded").wait_for()


def enter(page, selector, text):
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator(selector).fill(text)
        page.locator(selector).blur()


def test_grading_and_marking_in_formgrader(course):
    hand_in_active_content(course)
    with jupyter_lab(course) as server, chromium() as (page, refused):
        press_autograde(page, server)
        assert sum(filter(None, auto_scores(course)["ada"].values())) == 8

        server.open(page, "formgrader/gradebook/mini/mini")
        assert server.open(page, page.get_by_text("Submission #1").get_attribute("href")).ok
        page.wait_for_function(
            "() => window.formgrader?.grades?.loaded && formgrader.comments.loaded"
        )
        page.wait_for_load_state("networkidle")
        assert_inert(page, "#notebook-container #notebook-container")
        enter(page, "input#why", "1.5")
        enter(page, "#why-comment", "Which direction?")
        assert "ada graded 9.5" in " ".join(staffroom(course, "status").split())

        press_autograde(page, server)
        assert "ada graded 9.5" in " ".join(staffroom(course, "status").split())
        staffroom(course, "feedback")
        refused.clear()
        page.goto((course / "feedback/ada/mini/mini.html").as_uri())
        assert_inert(page, "main")
        assert page.locator(".total").inner_text().strip() == "9.5 / 10"
        assert "Which direction?" in page.locator(".comment").inner_text()
        assert page.locator(".own math").last.bounding_box()["width"] > 0
        assert refused == []
