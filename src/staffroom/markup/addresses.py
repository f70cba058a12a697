"""The places in Markdown where a picture is put, however that is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape

_PICTURE = re.compile(
    r"""!\[(?P<words>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]
      (?: \((?P<target>(?:[^()]|\([^()]*+\))*+)\) | \[(?P<label>[^\[\]\n]*+)\] )?
    | <img\s(?P<attributes>(?:"[^"]{0,2000}+"|[^<>])*+)>
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]: *(\S.*)", re.MULTILINE)
_TITLED = re.compile(r"""(.*?)(?:\s(?:"([^"]*)"|'([^']*)'|=\d*x\d*))?""", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_BASE64 = re.compile(r"(?<=;base64,)[\w+/=]{80,}")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    address: str
    words: str = ""
    title: str = ""
    width: str = ""


def mentions(text: str) -> Iterator[Mention]:
    if "![" not in text and "<img" not in text.lower():
        return
    defined = {label.casefold(): target for label, target in _DEFINITION.findall(text)}
    for found in _PICTURE.finditer(text):
        start, end = found.span()
        if found["attributes"] is not None:
            pairs = _ATTRIBUTE.findall(found["attributes"])
            given = {name.lower(): unescape("".join(value)) for name, *value in pairs}
            details = (given.get(name, "") for name in ("src", "alt", "title", "width"))
            yield Mention(start, end, *details)
            continue
        # A definition is used once, so that a short text cannot name a long address many times.
        target = found["target"] or defined.pop((found["label"] or found["words"]).casefold(), "")
        if target and (parts := _TITLED.fullmatch(target.strip())):
            address = parts[1].strip().removeprefix("<").removesuffix(">")
            yield Mention(start, end, address, found["words"], parts[2] or parts[3] or "")


def abridged(text: str) -> str:
    """With each picture that is spelt out in base64 cut to an ellipsis."""
    return _BASE64.sub("…", text)
