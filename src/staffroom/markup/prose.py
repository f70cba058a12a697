"""Markdown as HTML. An instructor's is read as Jupyter reads it.

In anyone else's, only what is plainly formatting is taken as such, and the rest shows as typed:
Markdown would eat the stars of `4*4 + 2*2`, and take `a<b` for a tag.
"""

import re
from collections import Counter
from collections.abc import Callable
from html import escape

import mistune

from staffroom.markup.addresses import Mention, abridged, mentions
from staffroom.markup.formulas import mathml
from staffroom.markup.pictures import SVG, Finder, embed, embed_address
from staffroom.markup.sanitise import INLINE_SVG, sanitise

# Longer text of a student's, pictures apart, is shown as it was typed: parsing is not linear.
MAX_TYPESET_CHARACTERS = 20_000

_OPEN, _CLOSE = "\ue000", "\ue001"  # around the number of what is set aside from the parser
_SLOT = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_TAG_OR_SLOT = re.compile(rf'<code\b.*?</code>|<(?:"[^"]*"|[^">])*>|{_SLOT.pattern}', re.DOTALL)

_CODE_OR_MATH = r"""(?P<block>^[ ]*(?P<fence>```|~~~)[^`\n]*$.*?(?:^[ ]*(?P=fence)|\Z))
    | (?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>[^\n]+?)(?P=ticks)
    | \\(?P<escaped>ESCAPED)
    | \$\$(?P<display>.{1,4000}?)\$\$
    | BACKSLASH\[(?P<bracketed>.{1,4000}?)BACKSLASH\]
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,4000}?\\end\{(?P=name)\})
    | (?!(?<=\d)\$\s)\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\n)){1,1000})\$(?!\d)  # not prices
    | BACKSLASH\((?P<parenthesised>.{1,1000}?)BACKSLASH\)"""
_INSTRUCTORS_SPANS, _OTHERS_SPANS = (
    re.compile(
        _CODE_OR_MATH.replace("ESCAPED", escaped).replace("BACKSLASH", backslash),
        re.VERBOSE | re.DOTALL | re.MULTILINE,
    )
    for escaped, backslash in ((r"\$", r"\\\\"), (r"[$*_`]", r"\\\\?"))
)
_URL = rf"https?://(?:[^\s<>()\"{_OPEN}|]|\([\w,.-]*\))+(?<![.,;:!?*'\]])"
_LINK = re.compile(rf"(?<!!)\[([^\[\]\n]+)\](?=\({_URL}\))|({_URL})")
_EMPHASIS = re.compile(
    rf"""(?<![^\s(\["“{_CLOSE}])(?!__\w+__)(\*{{1,3}}|_{{1,2}}|~~)
    (?=[^\W_]|["“{_OPEN}])((?:(?!\1)[^\n]){{1,1000}})(?<![\s*_(])\1(?![^\s.,;:!?)\]"”{_OPEN}-])""",
    re.VERBOSE,
)
_EMPHASES = {"*": "em", "_": "em", "**": "strong", "__": "strong", "***": "strong", "~~": "del"}
_BULLET = re.compile(r"^[ >]*[-*] +\S", re.MULTILINE)
# What Markdown would renumber or swallow at the start of a line: `3.`, `+ b`, `> 0`, `# of rows`.
_LINE_START = re.compile(
    r"""^(?:[ \t]|[-*][ ](?![ ]*[\d.])|>[ ](?=[^\W\d]))*+
    (?=\d+[.)](?:\s|$) | [+>] | [-*](?:[ \t]|$) | \#+(?:[ ]*$|[ ].*\#[ ]*$) | \#[ ][a-z\d])""",
    re.VERBOSE | re.MULTILINE,
)
_LANGUAGE = re.compile(r"(```|~~~) ?(python|py|text|latex|math|bash|r)$", re.MULTILINE | re.I)

_INSTRUCTORS = mistune.create_markdown(
    # nh3 judges addresses afterwards. mistune would drop `attachment:` ones.
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True),
    plugins=["table", "strikethrough", "url"],
)


class _Verbatim(mistune.InlineParser):
    def __call__(self, s: str, env: object) -> list[dict[str, str]]:
        return [{"type": "inline_html", "raw": escape(s, quote=False).replace("\n", "<br>\n")}]


class _Blocks(mistune.BlockParser):
    """Paragraphs, headings, lists, quotations and code. No line is HTML, or defines a link."""

    SPECIFICATION = mistune.BlockParser.SPECIFICATION | dict.fromkeys(
        ("raw_html", "block_html", "ref_link", "setex_heading"), "(?!)"
    )


_OTHERS = mistune.Markdown(
    mistune.HTMLRenderer(escape=False), _Blocks(), _Verbatim(), [mistune.import_plugin("table")]
)


class _Aside:
    """Parts of a text that the parser must not see. Inside code they come back as typed."""

    def __init__(self) -> None:
        self._parts: list[tuple[str, str | Callable[[], str]]] = []

    def put(self, typed: str, html: str | Callable[[], str]) -> str:
        self._parts.append((self.typed(typed), html))
        return f"{_OPEN}{len(self._parts) - 1}{_CLOSE}"

    def guard(self, text: str) -> str:
        return text.replace(_OPEN, self.put(_OPEN, _OPEN))

    def typed(self, text: str) -> str:
        return _SLOT.sub(lambda slot: self._part(slot)[0], text)

    def _part(self, slot: re.Match[str]) -> tuple[str, str | Callable[[], str]]:
        """An instructor's character references could spell a slot that was never made."""
        return self._parts[int(slot[1])] if int(slot[1]) < len(self._parts) else (slot[0], slot[0])

    def put_back(self, html: str) -> str:
        def restored(found: re.Match[str]) -> str:
            if not found[1]:
                return _SLOT.sub(lambda slot: escape(self._part(slot)[0]), found[0])
            shown = self._part(found)[1]
            return shown if isinstance(shown, str) else shown()

        return _TAG_OR_SLOT.sub(restored, html)


def _spans_aside(text: str, aside: _Aside, trusted: bool) -> str:
    def span(found: re.Match[str]) -> str:
        if found["block"] or (trusted and found["code"]):
            return found[0]
        if found["escaped"]:
            return aside.put(found[0], found["escaped"])
        if found["code"]:
            return aside.put(found[0], f"<code>{escape(aside.typed(found['code']))}</code>")
        inline = found["inline"] or found["parenthesised"]
        latex = inline or found["display"] or found["bracketed"] or found["environment"]
        if _OPEN in latex or not latex.strip():  # a picture between two dollars
            return found[0]
        before, _, after = found[0].rpartition(latex)
        source = f"{before}<code>{escape(latex)}</code>{after}"
        return aside.put(found[0], mathml(latex, not inline) or source)

    return (_INSTRUCTORS_SPANS if trusted else _OTHERS_SPANS).sub(span, text)


def _pictures_aside(text: str, aside: _Aside, find: Finder) -> str:
    def picture(mention: Mention) -> str:
        typed = text[mention.start : mention.end]

        def html() -> str:
            if url := find(aside.typed(mention.address)):
                details = {"alt": mention.words, "title": mention.title, "width": mention.width}
                given = (f' {k}="{escape(aside.typed(v))}"' for k, v in details.items() if v)
                return f'<img src="{url}"{"".join(given)}>'
            why = (
                "is on the web" if mention.address.startswith("http") else "is missing or too large"
            )
            return f"{escape(abridged(aside.typed(typed)))} <em>[This picture {why}.]</em>"

        return aside.put(typed, html)

    def drawing(found: re.Match[str]) -> str:
        draws = re.search("<(path|rect|circle|ellipse|line|poly|text|image)", found[0])
        url = draws and embed(SVG, aside.typed(found[0]).encode(errors="replace"))
        return aside.put(found[0], f'<img src="{url}" alt="A drawing">') if url else found[0]

    parts, done = [], 0
    for mention in mentions(text):
        parts += [text[done : mention.start], picture(mention)]
        done = mention.end
    rest = abridged("".join(parts) + text[done:])
    return re.sub(INLINE_SVG, drawing, rest, flags=re.DOTALL)


def _formatting_aside(text: str, aside: _Aside) -> str:
    def link(found: re.Match[str]) -> str:
        if found[1]:
            return aside.put("[", "") + found[1] + aside.put("]", " ")
        return aside.put(found[2], f'<a href="{escape(found[2])}">{escape(found[2])}</a>')

    def emphasis(found: re.Match[str]) -> str:
        marks, tag = found[1], _EMPHASES[found[1]]
        inner = _EMPHASIS.sub(emphasis, found[2])
        return aside.put(marks, f"<{tag}>") + inner + aside.put(marks, f"</{tag}>")

    text = _EMPHASIS.sub(emphasis, _LINK.sub(link, text))
    nothing = aside.put("", "")
    if len(_BULLET.findall(text)) == 1:  # a minus sign, rather than a list of one
        text = re.sub(r"(?m)^ *(?=[-*] )", rf"\g<0>{nothing}", text)
    return _LINE_START.sub(rf"\g<0>{nothing}", text)


def _letters(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]", text))


def _typeset(text: str, aside: _Aside) -> str | None:
    """None if the parser would drop a word, as it does with a table's surplus cells."""
    if len(text) > MAX_TYPESET_CHARACTERS:
        return None
    text = _formatting_aside(_spans_aside(text, aside, trusted=False), aside)
    try:
        html = str(_OTHERS(text))
    except RecursionError:
        return None
    lost = _letters(_LANGUAGE.sub("", text)) - _letters(re.sub(r"<[^>]*>|&\w+;", "", html))
    return None if lost else html


def as_typed(text: str, find: Finder) -> str:
    """What a student or a marker wrote."""
    aside = _Aside()
    text = _pictures_aside(aside.guard(text), aside, find)
    html = _typeset(text, aside) or f"<pre>{escape(text)}</pre>"
    return sanitise(aside.put_back(html), embed_address)


def instructors(text: str, find: Finder) -> str:
    aside = _Aside()
    html = _INSTRUCTORS(_spans_aside(aside.guard(text), aside, trusted=True))
    return sanitise(aside.put_back(str(html)), find)
