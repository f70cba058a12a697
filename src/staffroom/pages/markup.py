"""The filters by which text enters a template as HTML."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import unescape

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from staffroom.markup.formulas import mathml
from staffroom.markup.pictures import Gallery
from staffroom.markup.prose import MAX_TYPESET_CHARACTERS, as_typed, instructors

_PYTHON, _SPANS = PythonLexer(), HtmlFormatter(nowrap=True)


def prose(text: str, pictures: Mapping[str, str] | None = None, trusted: bool = False) -> Markup:
    """Markdown. `pictures` holds data URLs by address. Only `trusted` may use HTML."""
    return Markup((instructors if trusted else as_typed)(text, Gallery().finder(pictures or {})))


@lru_cache(maxsize=1024)
def code(text: str) -> Markup:
    long = len(text) > MAX_TYPESET_CHARACTERS
    return Markup(
        f'<pre class="code">{escape(text) if long else highlight(text, _PYTHON, _SPANS)}</pre>'
    )


def message(text: str) -> Markup:
    r"""Plain text, with `this` as code and \(this\) as a formula."""

    def marked(found: re.Match[str]) -> str:
        code, latex = found.groups()
        return (latex and mathml(unescape(latex), False)) or f"<code>{code or latex}</code>"

    return Markup(re.sub(r"`([^`]+)`|\\\((.{1,1000}?)\\\)", marked, str(escape(text))))
