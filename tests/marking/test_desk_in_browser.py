"""The desk in Chromium, served by `staffroom mark` and by JupyterLab."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from browser import chromium, jupyter_lab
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


@contextmanager
def desk(root):
    """The server's process, and the address that it printed."""
    command = [sys.executable, "-m", "staffroom", "mark", "mini", "--no-browser", "--port=0"]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server, next(line.strip() for line in server.stderr if "http://" in line)
        finally:
            server.kill()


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
    with desk(root) as (_, address), chromium(1280, 720) as (ann, refused):
        bea = ann.context.new_page()
        sit_down(ann, address, "Ann")
        ann.evaluate("localStorage.clear()")
        sit_down(bea, address, "Bea")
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


def test_the_token_a_regrade_and_a_killed_server(root):
    with desk(root) as (server, address), chromium(1280, 720) as (page, _):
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
        expect(page.locator("#status")).to_have_text("Saved")
        server.kill()
        server.wait()
        press(page, "Escape", "2", "Enter")
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        assert whose(page) == student
    assert marks(root) == {student: (1, "Ann")}
    assert ("See $x^2$",) in query(root, "SELECT manual_comment FROM comment")


def test_jupyterlab_leads_to_the_desk(root, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(REPOSITORY / "jupyter/etc"))
    monkeypatch.setenv("JUPYTER_PATH", str(REPOSITORY / "jupyter/share"))
    with jupyter_lab(root) as server, chromium(1280, 720) as (page, _):
        server.open(page, "lab")
        expect(page.locator(".jp-Launcher")).to_be_visible()
        page.get_by_role("menuitem", name="Nbgrader").click()
        with page.expect_popup() as opened:
            page.get_by_role("menuitem", name="Marking desk").click()
        opened.value.get_by_role("link", name="mini").click()
        expect(opened.value.get_by_role("link", name="Mark why")).to_have_text("Mark 4")
