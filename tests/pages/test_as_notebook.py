"""A page inside a notebook."""

import html
import json

from staffroom.pages.as_notebook import as_notebook
from staffroom.pages.markup import code, prose


def sources(body):
    return [
        c["source"] for c in json.loads(as_notebook([f"<main>{body}</main>".encode()]))["cells"]
    ]


def test_markdown_finds_nothing_to_read_in_it():
    body = code("a = '$1'\n\n# `b` \\ <script>")
    (source,) = sources(body)
    assert not set(source) & set("\n$`\\")
    assert html.unescape(source) == html.unescape(f"<div>{body}</div>")


def test_formulas_go_back_to_latex_and_stay_text():
    (source,) = sources(prose("So $a<b>c$, and $$x^2$$"))
    assert "<b>" not in source and "<math" not in source
    assert "$a<b>c$" in html.unescape(source) and "$$x^2$$" in html.unescape(source)
