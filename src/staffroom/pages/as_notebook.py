"""Feedback pages as a notebook, for an LMS that returns them under a notebook's name."""

import json
import re
from collections.abc import Iterable
from html import escape, unescape

# The pages are ours, and all that came from elsewhere is escaped or sanitised in them.
_BODY = re.compile(r"<main>(.*)</main>", re.DOTALL)
_FORMULA = re.compile(r'<math\b[^>]*?\balttext="([^"]*)".*?</math>', re.DOTALL)
_SECTION = re.compile(r'(?=<h2 class="start")')
# Without a kernel's name, Jupyter asks for one before it shows anything.
_METADATA = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


def as_notebook(pages: Iterable[bytes]) -> bytes:
    """Each exercise is a Markdown cell of HTML, which shows without being trusted or run."""
    bodies = (body for page in pages for body in _BODY.findall(page.decode()))
    sections = [section for body in bodies for section in _SECTION.split(body)]
    cells = [
        {"cell_type": "markdown", "id": f"part-{n}", "metadata": {}, "source": _markdown(section)}
        for n, section in enumerate(sections)
    ]
    notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode()


def _markdown(html: str) -> str:
    """On one line it is one block of HTML, in which Markdown reads nothing."""
    html = re.sub(r"<[^>]*>", lambda tag: " ".join(tag[0].split()), _FORMULA.sub(_latex, html))
    return "<div>" + re.sub(r"[\n\r$`\\@]", lambda sign: f"&#{ord(sign[0])};", html) + "</div>"


def _latex(formula: re.Match[str]) -> str:
    """Jupyter drops MathML, and sets LaTeX by itself."""
    fence = "$$" if 'display="block"' in formula[0] else "$"
    return fence + escape(unescape(formula[1])) + fence
