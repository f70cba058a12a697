"""Pages made from templates' Markdown, with the formulas as MathML."""

from functools import lru_cache
from string import ascii_lowercase

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from staffroom.markup.prose import instructors


@lru_cache(maxsize=4096)
def block(text: str) -> Markup:
    return Markup(instructors(text, lambda address: None).strip())


def inline(text: str) -> Markup:
    """Without the paragraph around it, if it is only one."""
    html = str(block(text))
    alone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return Markup(html.removeprefix("<p>").removesuffix("</p>") if alone else html)


_PAGES = Environment(
    loader=ChoiceLoader([PackageLoader("staffroom.questions"), PackageLoader("staffroom.markup")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.filters.update(block=block, inline=inline)
_PAGES.globals.update(letters=ascii_lowercase)


def render(page: str, **values: object) -> bytes:
    return _PAGES.get_template(f"{page}.html").render(values).encode(errors="replace")
