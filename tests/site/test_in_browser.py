import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browser import chromium
from support import REPOSITORY

pytestmark = pytest.mark.slow

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
PAGES = ("index.html", "lessons/mini.html", "slides/mini.html", "search.html?q=centring")
OVERFLOWS = """() => Reveal.getSlides().slice(1).map((slide) => {
    Reveal.slide(Reveal.getIndices(slide).h, 0, 99);
    const body = slide.querySelector(".body");
    return body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
})"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(params=["disk", "sub-path"])
def address(request, published):
    if request.param == "disk":
        yield f"{(published / 'site').as_uri()}/"
        return
    handler = partial(SimpleHTTPRequestHandler, directory=published)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


def test_no_request_leaves_the_site_and_search_finds_the_chapter(browser, address):
    page, asked = browser[0].context.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: asked.append(str(error)))
    for name in ("practice.html", "practice/mini.html", *PAGES):
        page.goto(address + name)
    page.locator("#search-results a", has_text="Mini lesson").first.wait_for()
    assert [url for url in asked if not url.startswith((address, "data:"))] == []


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (390, "dark")])
def test_pages_fit_and_pass_axe(browser, published, width, theme):
    page, _ = browser
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=theme)
    for name in PAGES:
        page.goto(f"{(published / 'site').as_uri()}/{name}")
        page.wait_for_function("window.Reveal?.isReady() ?? true")
        page.evaluate(AXE.read_text("utf-8"))
        violations = page.evaluate("axe.run({preload: false})")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == [], name
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_no_slide_overflows_even_with_a_sentence_too_long_for_it(browser, published):
    page, _ = browser
    page.goto((published / "site/slides/mini.html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("document.querySelector('.question').append(' and so on'.repeat(150))")
    assert page.evaluate(OVERFLOWS) == [False] * 6
