"""Markdown, mathematics and code as HTML in which nothing can run or reach the network."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import unquote

import mistune
import nh3
from latex2mathml.converter import convert
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# Longer text of a student's is shown as it was typed, since parsing is not linear.
MAX_TYPESET_CHARACTERS = 20_000

_CODE_OR_MATH = re.compile(
    r"""(?P<code>^[ ]*(?P<fence>```|~~~).*?(?:^[ ]*(?P=fence)|\Z)
        | (?<!`)(?P<ticks>`{1,3})(?!`)[^\n]+?(?P=ticks) | \\\$)
    | \$\$(?P<display>.{1,4000}?)\$\$
    | \\\\\[(?P<bracketed>.{1,4000}?)\\\\\]
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,4000}?\\end\{(?P=name)\})
    | \$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\n)){1,1000})\$
    | \\\\\((?P<parenthesised>.{1,1000}?)\\\\\)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_SLOT = "\ue000"  # around the number of a formula, while Markdown is parsed
_TAG_OR_SLOT = re.compile(rf'<(?:"[^"]*"|[^">])*>|{_SLOT}(\d+){_SLOT}')
_MATH_TAGS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle
    msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATH_ATTRIBUTES = """accent columnalign display displaystyle fence form largeop linethickness
    lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy width"""
_INSTRUCTORS, _OTHERS = (
    mistune.create_markdown(
        # nh3 judges addresses afterwards. mistune would drop `attachment:` ones.
        renderer=mistune.HTMLRenderer(escape=not trusted, allow_harmful_protocols=True),
        hard_wrap=not trusted,
        plugins=["table", "strikethrough", "url"],
    )
    for trusted in (True, False)
)
_PYTHON, _SPANS = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=4096)
def _formula(latex: str, display: bool) -> str:
    """MathML, which browsers set by themselves, or the source if it cannot be converted."""
    source = f"<code>{escape(latex)}</code>"
    if re.search(r"\\(def|let|(re)?new[a-z]+)\b(?<!newline)", latex):  # may expand without end
        return source
    latex = re.sub(r"\\(begin|end)\{(equation|displaymath)\*?\}", "", latex)
    latex = re.sub(r"(\\(?:begin|end))\{(aligned|align|eqnarray\*?)\}", r"\1{align*}", latex)
    try:
        mathml = convert(latex, display="block" if display else "inline")
    except Exception:  # its errors share no base class
        return source
    attributes = {"*": set(_MATH_ATTRIBUTES.split())}
    return nh3.clean(mathml, tags=set(_MATH_TAGS.split()), attributes=attributes)


def prose(text: str, pictures: Mapping[str, str] | None = None, trusted: bool = False) -> Markup:
    """Jupyter's Markdown. `pictures` holds data URLs by address. Only `trusted` may use HTML."""
    if not trusted and len(text) > MAX_TYPESET_CHARACTERS:
        return _as_typed(text)
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        inline = found["inline"] or found["parenthesised"]
        latex = inline or found["display"] or found["bracketed"] or found["environment"]
        formulas.append(_formula(latex, not inline))
        return f"{_SLOT}{len(formulas) - 1}{_SLOT}"

    def put_back(found: re.Match[str]) -> str:
        return formulas[int(found[1])] if found[1] and int(found[1]) < len(formulas) else found[0]

    def address(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            embedded = value if value.startswith("data:image/") else None
            return (pictures or {}).get(unquote(value).removeprefix("./"), embedded)
        return value if attribute != "href" or re.match("https?://|mailto:", value) else None

    try:
        html = (_INSTRUCTORS if trusted else _OTHERS)(_CODE_OR_MATH.sub(set_aside, text))
    except RecursionError:
        return _as_typed(text)
    schemes = {"http", "https", "mailto", "data", "attachment"}
    html = nh3.clean(str(html), attribute_filter=address, url_schemes=schemes)
    return Markup(_TAG_OR_SLOT.sub(put_back, html))


def _as_typed(text: str) -> Markup:
    return Markup("<pre>{}</pre>").format(text)


@lru_cache(maxsize=1024)
def code(text: str) -> Markup:
    if len(text) > MAX_TYPESET_CHARACTERS:
        return _as_typed(text)
    return Markup(f'<pre class="code">{highlight(text, _PYTHON, _SPANS)}</pre>')


def message(text: str) -> Markup:
    """Plain text, with `this` as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
