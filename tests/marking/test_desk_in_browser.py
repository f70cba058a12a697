"""The desk in Chromium, served by `staffroom mark` and by JupyterLab."""

import base64
import io
import re
import shutil

import pytest
from browser import chromium, jupyter_lab
from desk_support import desk_server, scores
from PIL import Image
from playwright.sync_api import expect
from support import (
    REPOSITORY,
    RIGHT,
    cell,
    find,
    insert,
    mini_master,
    query,
    save,
    staffroom,
    work,
    write_mini,
)

from staffroom.marking.desk.questions import handle

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

SCHEME = """Otherwise the first direction points at $\\bar{x}$.

=== BEGIN MARK SCHEME ===
Be kind.
- 1 point: the mean.
- 1 point: the direction.
=== END MARK SCHEME ==="""
SCRIPT = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
ANSWERS = {
    "s1": "The mean $\\mu$ and the direction.",
    "s2": "Only the mean.",
    "s3": "Only the direction.",
    "s4": f"Neither. {SCRIPT} [here](javascript:window.ran=1) ![](https://example.invalid/a.png)",
}
FAIR = {"s1": "12", "s2": "1", "s3": "2", "s4": "0"}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    root, master = tmp_path_factory.mktemp("desk"), mini_master()
    find(master, "why")["source"] = SCHEME
    write_mini(root, master)
    staffroom(root, "release")
    for student, why in ANSWERS.items():
        document = work(root, RIGHT | {"why": why})
        insert(document, "why", cell(f"print({SCRIPT!r})"))
        save(root / f"submitted/{student}/mini/mini.ipynb", document)
    staffroom(root, "autograde")
    return root


@pytest.fixture
def root(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "course")


def press(page, *keys):
    for key in keys:
        expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
        page.keyboard.press(key)


def sit_down(page, address, name):
    page.goto(address)
    expect(page.get_by_role("link", name="Mark why")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name", exact=True)).to_be_focused()
    page.keyboard.type(name + "\n")
    expect(page.locator("#whose")).to_be_visible()


def whose(page):
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
    return next(s for s in ANSWERS if handle("mini", s)[:6] in page.text_content("#whose"))


def marks(root):
    rows = query(root, "SELECT student, score, marker FROM staffroom_marking")
    return {student: (score, marker) for student, score, marker in rows}


def test_two_markers_share_a_question_by_keyboard(root):
    with desk_server(root) as (_, address), chromium(1366, 768) as (ann, refused):
        bea = ann.context.new_page()
        sit_down(ann, address, "Ann")
        bea.goto(ann.url.partition("&at=")[0])
        bea.get_by_role("button", name="Ann").click()
        bea.get_by_label("Your name", exact=True).fill("Bea")
        bea.keyboard.press("Enter")
        expect(bea.locator("#marker")).to_have_text("Bea")
        bea.locator("#answer").focus()
        ann.reload()
        expected = {}
        for page, name in [(ann, "Ann"), (bea, "Bea")] * 2:
            student = whose(page)
            assert student not in expected
            expected[student] = (len(FAIR[student].strip("0")), name)
            press(page, "o")
            expect(page.locator("#notebook")).to_contain_text("<script>")
            press(page, "Escape", *FAIR[student], "Enter")
            expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
            assert page.evaluate("window.ran") is None
        expect(bea.locator("#end")).to_contain_text("This question is marked")
        assert marks(root) == expected and not refused

        place = (
            address.split("?")[0] + f"/mark?a=mini&q=mini/why&at=mini/why/{handle('mini', 's2')}"
        )
        for page in (ann, bea):
            page.goto(place)
        assert whose(bea) == "s2"
        press(ann, "f")
        expect(ann.locator("#status")).to_have_text("Saved")
        press(bea, "0", "Enter")
        expect(bea.get_by_role("alert")).to_contain_text(re.compile("Not saved.*2 of 2", re.S))
        assert marks(root)["s2"][0] == 2
        bea.get_by_role("button", name="Replace it with mine").press("Enter")
        expect(bea.locator("#score")).to_have_text("0")

        press(ann, "e")
        ann.get_by_label("Points").first.fill("0.5")
        ann.keyboard.press("Enter")
        expect(ann.locator("#moves")).to_contain_text("1 score will move")
        ann.keyboard.press("Enter")
        expect(ann.locator("#status")).to_contain_text("Scores moved: 1")
        assert marks(root)["s1"][0] == 1.5

        press(bea, "1")
        expect(bea.get_by_role("alert")).to_contain_text("The rubric changed")
        press(bea, "2", "Escape")
        expect(bea.locator("#items")).to_contain_text("fall short")
        assert marks(root)["s2"][0] == 0
        press(ann, "u")
        expect(ann.locator("#status")).to_contain_text("is undone")
        assert marks(root)["s1"][0] == 2


def saved(page, *keys):
    press(page, *keys)
    expect(page.locator("#status")).to_have_text("Saved")


def test_only_what_is_finished_and_valid_is_stored(root):
    with desk_server(root) as (_, address), chromium(1366, 768) as (page, _):
        sit_down(page, address, "Ann")
        student = whose(page)
        saved(page, "f")
        full = query(root, "SELECT * FROM staffroom_marking")
        press(page, "s", "1", "Escape", "s", "1", "5", "Enter")
        expect(page.get_by_role("alert")).to_contain_text("15 is not between 0 and 2")
        page.get_by_role("button", name="Drop my change").click()
        expect(page.locator("#items :checked")).to_have_count(2)
        assert (whose(page), query(root, "SELECT * FROM staffroom_marking")) == (student, full)

        saved(page, "s", "1", ",", "5", "Tab")
        press(page, "Escape", "1")
        page.locator("#items input").last.click()
        expect(page.locator("#status")).to_contain_text("typed score 1.5")
        expect(page.locator("#items :checked")).to_have_count(0)
        assert scores(root)[student] == (1.5, False)
        press(page, "x")
        page.locator("#items input").last.click()
        expect(page.locator("#score")).to_have_text("1")

        press(page, "a")
        expect(page.get_by_label("Points")).to_have_count(3)
        page.keyboard.type("-1")
        page.keyboard.press("Tab")
        page.keyboard.type("untidy")
        page.get_by_label("Points").first.fill("0,5")
        expect(page.locator("#shortfall")).to_contain_text("1.5 of 2")
        page.keyboard.press("Escape")
        page.reload()
        press(page, "e")
        expect(page.get_by_label("Wording for markers").last).to_have_value("untidy")
        page.get_by_role("button", name="Discard my changes").click()
        expect(page.get_by_label("Points")).to_have_count(2)
        press(page, "Escape", "Enter", *["0", "Enter"] * 3, "p")
        expect(page.locator("#end")).to_contain_text("Students will see which items")

        place = f"mini/total-hidden/{handle('mini', 's1')}"
        page.goto(address.split("?")[0] + f"/mark?a=mini&q=mini/total-hidden&at={place}")
        press(page, "0")
        expect(page.locator("#comment")).to_be_focused()
        page.keyboard.type("Half a rea")
        page.get_by_role("button", name="Drop my change").click()
        expect(page.locator("#comment")).to_have_value("")
        assert scores(root, "total-hidden")["s1"] == (None, False)


def test_wide_and_sideways_answers_can_be_read(root):
    photo = io.BytesIO()
    Image.new("L", (2000, 1500), "grey").save(photo, "PNG")
    formula = "$$" + " + ".join(f"x_{{{n}}}^2" for n in range(60)) + "$$"
    document = work(root, RIGHT | {"why": f"{formula}\n\n![](attachment:page.png)"})
    encoded = base64.b64encode(photo.getvalue()).decode()
    find(document, "why")["attachments"] = {"page.png": {"image/png": encoded}}
    insert(document, "why", cell("words = '" + "w" * 90 + "'"))
    save(root / "submitted/s1/mini/mini.ipynb", document)
    staffroom(root, "autograde")
    with desk_server(root) as (_, address), chromium(1366, 768) as (page, _):
        sit_down(page, address, "Ann")
        page.goto(page.url.partition("&at=")[0] + f"&at=mini/why/{handle('mini', 's1')}")
        press(page, "q")
        code, picture = page.locator("#answer pre.code"), page.locator("#answer :is(img, canvas)")
        assert code.evaluate("code => code.scrollWidth <= code.clientWidth")
        fitted = picture.bounding_box()["width"]
        press(page, "z", "z")
        assert picture.bounding_box()["width"] > 1.8 * fitted > 1500
        press(page, "Shift+Z", "Shift+Z", "t")
        assert picture.bounding_box()["height"] > picture.bounding_box()["width"]
        press(page, *["ArrowRight"] * 3)
        page.wait_for_function("() => document.getElementById('answer').scrollLeft > 0")
        press(page, *["ArrowLeft"] * 5, "Space", "PageDown", "End")
        assert whose(page) == "s1"
        expect(page.locator("#items")).to_be_in_viewport()


def test_the_token_a_regrade_and_a_killed_server(root):
    with desk_server(root) as (server, address), chromium(1366, 768) as (page, _):
        base = address.split("?")[0]
        for path in ("", "/review?a=mini&q=mini/why", "/mark?a=mini"):
            assert page.request.get(base + path, max_redirects=0).status == 302
        asked = {"assignment": "mini", "question": "mini/why", "marker": "Eve"}
        assert page.request.post(f"{base}/api/next", data=asked).status == 403
        sit_down(page, address, "Ann")
        assert page.request.post(f"{base}/api/next", data=asked).status == 403  # no XSRF token
        assert page.request.get(base.replace("desk", "api/kernels")).status == 404

        student = whose(page)
        press(page, "1", "g")
        expect(page.locator("#status")).to_contain_text("Regraded. The total so far is still 9")
        press(page, "c")
        page.keyboard.type("See $x^2$")
        expect(page.locator("#preview math")).to_be_visible()
        saved(page, "Escape")
        server.kill()
        server.wait()
        press(page, "2", "Enter")
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        assert whose(page) == student
    assert marks(root) == {student: (1, "Ann")}
    assert ("See $x^2$",) in query(root, "SELECT manual_comment FROM comment")


def test_jupyterlab_leads_to_the_desk(root, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(REPOSITORY / "jupyter/etc"))
    monkeypatch.setenv("JUPYTER_PATH", str(REPOSITORY / "jupyter/share"))
    with jupyter_lab(root) as server, chromium(1366, 768) as (page, _):
        server.open(page, "lab")
        expect(page.locator(".jp-Launcher")).to_be_visible()
        page.get_by_role("menuitem", name="Nbgrader").click()
        with page.expect_popup() as opened:
            page.get_by_role("menuitem", name="Marking desk").click()
        opened.value.get_by_role("link", name="mini").click()
        expect(opened.value.get_by_role("link", name="Mark why")).to_have_text("Mark 4")


def test_blanks_are_zeroed_once_seen_and_a_pdf_alone_is_marked(root):
    unanswered = {name: text for name, text in RIGHT.items() if name != "why"}
    for student in ("b1", "b2", "b3"):
        added = cell("\n".join(f"# note {n}" for n in range(16)))
        save(
            root / f"submitted/{student}/mini/mini.ipynb",
            insert(work(root, unanswered), "title", added),
        )
    (root / "submitted/paper/mini").mkdir(parents=True)
    Image.new("L", (600, 800), "grey").save(root / "submitted/paper/mini/work.pdf")
    staffroom(root, "autograde")
    first, second, third = sorted(("b1", "b2", "b3"), key=lambda student: handle("mini", student))
    with desk_server(root) as (_, address), chromium(1366, 768) as (page, _):
        sit_down(page, address, "Ann")
        page.goto(address)
        page.get_by_role("link", name="Blanks of why").click()
        expect(page.locator("#count")).to_have_text("1")
        page.keyboard.press("0")
        expect(page.locator("#status")).to_have_text("Zeroed: 1.")
        assert [scores(root)[student][0] for student in (first, second, third)] == [0, None, None]
        page.get_by_label("No answer").nth(1).uncheck()
        page.locator(".entry").last.scroll_into_view_if_needed()
        expect(page.locator("#count")).to_have_text("1")
        page.keyboard.press("0")
        expect(page.locator(".zeroed")).to_have_count(2)
        assert [scores(root)[student][0] for student in (first, second, third)] == [0, None, 0]

        page.goto(address)
        page.get_by_role("link", name="See the held work").click()
        expect(page.get_by_role("button", name="Mark by hand")).to_be_focused()
        with page.expect_response(re.compile("/desk/file")) as pdf:
            page.keyboard.press("Enter")
        assert pdf.value.headers["content-type"] == "application/pdf"
        expect(page.locator("#answer iframe")).to_be_in_viewport()
        press(page, *["f", "Enter"] * 6)
        expect(page.locator("#end")).to_contain_text("Every question of this work is marked")
    assert "mini,paper,,,,graded,10," in staffroom(root, "export")
