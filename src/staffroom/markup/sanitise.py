"""The one list of what HTML may hold. Everything that is shown passes through it last."""

import re
from collections import defaultdict
from html import escape, unescape

import nh3

from staffroom.markup.nesting import too_intricate
from staffroom.markup.pictures import SVG, Finder, embed

_MATH_TAGS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle
    msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATH_ATTRIBUTES = """accent alttext columnalign display displaystyle fence form largeop
    linethickness lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel
    stretchy width"""
_TAGS = (nh3.ALLOWED_TAGS - {"area", "map"}) | {"tfoot", *_MATH_TAGS.split()}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **{tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
    "*": {"style", "title"},
}
# None of these can name an address, or move anything over the rest of the page.
_STYLES = {"background-color", "color", "font-style", "font-weight", "text-align"}

INLINE_SVG = r"<svg\b(?:(?!<svg\b).)*?</svg>"
_STYLE_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)")


def sanitise(html: str, find: Finder) -> str:
    def address(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return find(value)
        return value if attribute != "href" or re.match("https?://|mailto:", value) else None

    return nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=address,
        url_schemes={"http", "https", "mailto", "data", "attachment"},
        set_tag_attribute_values={"table": {"class": "table"}},  # which Formgrader spaces out
        filter_style_properties=_STYLES,
    )


def text_of(sanitised: str) -> str:
    return unescape(re.sub(r'<(?:"[^"]*"|[^">])*>', "", sanitised))


def _with_styles_in_place(html: str) -> str:
    """A style sheet would reach the whole page. pandas colours a table's cells by their ids."""
    styles: dict[str, str] = defaultdict(str)
    for rule in "".join(_STYLE_SHEET.findall(html)).split("}"):
        selectors, _, declarations = rule.partition("{")
        for selector in selectors.split(","):
            name = selector.strip()
            styles[name] = (styles[name] + declarations[:300].strip())[-300:]

    def styled(found: re.Match[str]) -> str:
        style = styles.pop(f"#{found[2]}", "")
        return f'{found[1]} style="{escape(style)}"' if style else found[0]

    return re.sub(r'(<t[dh]) id="([\w-]+)"', styled, html)


def displayed(html: str, find: Finder) -> str:
    """HTML that a cell displayed, or "" if nothing of it can be shown."""
    if too_intricate(html):
        return ""

    def as_picture(drawing: re.Match[str]) -> str:
        return f'<img alt="A drawing" src="{embed(SVG, drawing[0].encode()) or ""}">'

    html = re.sub(INLINE_SVG, as_picture, _with_styles_in_place(html), flags=re.DOTALL)
    html = sanitise(html, find)
    return html if ' src="' in html or text_of(html).strip() else ""
