"""Text for Sphinx. Only headings go as Markdown, so no lesson's text can act as a directive."""

import re
from html import unescape

from jinja2 import Environment, PackageLoader, StrictUndefined

from staffroom.markup.sanitise import text_of

_TEMPLATES = Environment(
    loader=PackageLoader("staffroom.site"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def raw(html: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", html))])
    # The blank line says that no options follow.
    return f"{fence}{{raw}} html\n\n{html}\n{fence}\n"


def heading(level: int, html: str) -> str:
    """It keeps the words, and what is code."""
    parts = re.split(r"<code>([^`<]*)</code>", " ".join(html.split()))
    words = (
        f"`{unescape(part)}`"
        if number % 2
        else re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text_of(part))
        for number, part in enumerate(parts)
    )
    return f"{'#' * level} {''.join(words)}\n"
