"""A template's Markdown as HTML, with its formulas as MathML."""

from functools import lru_cache

from markupsafe import Markup

from staffroom.markup.prose import instructors


@lru_cache(maxsize=4096)
def block(text: str) -> Markup:
    return Markup(instructors(text, lambda address: None).strip())


def inline(text: str) -> Markup:
    """Without the paragraph around it, if it is only one."""
    html = block(text)
    return html.removeprefix(Markup("<p>")).removesuffix(Markup("</p>")) if _one(html) else html


def _one(html: Markup) -> bool:
    return html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
