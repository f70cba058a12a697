"""Pictures as `data:` addresses, in which a browser runs nothing and fetches nothing."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from staffroom.markup.nesting import too_intricate

SVG = "image/svg+xml"
KINDS = {
    **{suffix: f"image/{suffix}" for suffix in ("png", "jpeg", "gif", "webp", "bmp", "avif")},
    **dict.fromkeys(("jpg", "jfif"), "image/jpeg"),
    "svg": SVG,
}
# Characters of pictures in one notebook's text. A picture counts each time that it is shown.
MAX_EMBEDDED = 48_000_000

Finder = Callable[[str], str | None]  # from an address as typed to a `data:` address

_DATA = re.compile(r"data:image/([\w.-]+)(?:\+xml)?((?:;[\w=-]+)*),(.*)", re.DOTALL | re.IGNORECASE)
_HARMLESS = re.compile(r"data:image/(png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
_SVG_TAGS = """circle clipPath defs desc ellipse g image line linearGradient marker mask path
    pattern polygon polyline radialGradient rect stop style svg switch symbol text textPath title
    tspan use"""
_SVG_ATTRIBUTES = """class clip-path clip-rule clipPathUnits color cx cy d display
    dominant-baseline dx dy fill fill-opacity fill-rule font-family font-size font-style
    font-weight fx fy gradientTransform gradientUnits height href id marker-end marker-mid
    marker-start markerHeight markerUnits markerWidth mask offset opacity orient overflow
    patternTransform patternUnits points preserveAspectRatio r refX refY rx ry stop-color
    stop-opacity stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity
    stroke-width style text-anchor transform viewBox visibility width x x1 x2 y y1 y2"""
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def _harmless_svg(content: bytes) -> bytes:
    """An <img> would run none of it, but a picture can be opened by itself."""
    import nh3

    def within(tag: str, attribute: str, value: str) -> str | None:
        inner = re.match(r"#|data:image/(png|jpeg|gif|webp);", value)
        return value if attribute != "href" or inner else None

    text = content.decode(errors="replace")
    if "<svg" not in text or too_intricate(text):
        return b""
    text = nh3.clean(
        text[text.index("<svg") :],
        tags=set(_SVG_TAGS.split()),
        clean_content_tags={"script", "metadata", "foreignObject"},
        attributes={"*": set(_SVG_ATTRIBUTES.split())},
        attribute_filter=within,
        url_schemes={"data"},
    )
    text = re.sub(r"(?i)@import|url\((?!(?:&quot;|['\"])?#)", "", text).replace("&nbsp;", "&#160;")
    drawing, end, _ = text.replace("<svg", f"<svg {_NAMESPACES}", 1).rpartition("</svg>")
    return (drawing + end).encode()


def embed(kind: str, content: bytes) -> str | None:
    content = _harmless_svg(content) if kind == SVG else content
    shown = content and kind in KINDS.values()
    return f"data:{kind};base64,{base64.b64encode(content).decode()}" if shown else None


def kind_of(name: str) -> str:
    """The media type of a file of this name, if it is a picture that browsers show."""
    return KINDS.get(name.rpartition(".")[2].lower(), "")


def embed_file(name: str, content: bytes) -> str | None:
    return embed(kind_of(name), content)


def embed_address(address: str) -> str | None:
    """A `data:` address of anyone's, written afresh."""
    if _HARMLESS.fullmatch(address):
        return address
    if found := _DATA.fullmatch(address):
        content = unquote_to_bytes(found[3].encode(errors="replace"))
        with suppress(ValueError):
            content = base64.b64decode(content + b"==") if "base64" in found[2] else content
            return embed(KINDS.get(found[1].lower(), ""), content)
    return None


def in_bundle(bundle: Mapping[str, Any]) -> Iterator[str]:
    """The pictures of an attachment or an output, which holds an SVG as text or in base64."""
    for kind, data in bundle.items():
        text = "".join(data) if kind.startswith("image/") else ""
        is_text = "<svg" in text
        if (
            url := embed(kind, text.encode())
            if is_text
            else embed_address(f"data:{kind};base64,{text}")
        ):
            yield url


def attached(attachments: Mapping[str, Any]) -> dict[str, str]:
    return {
        f"attachment:{unquote(name)}": url
        for name, bundle in attachments.items()
        for url in in_bundle(bundle)
    }


def plain_address(address: str) -> str:
    return unquote(address.strip()).removeprefix("attachment:").removeprefix("./")


class Gallery:
    """Finds the picture that an address names, until MAX_EMBEDDED is used up."""

    def __init__(self) -> None:
        self._room = MAX_EMBEDDED

    def find(self, address: str, known: Mapping[str, str]) -> str | None:
        name = plain_address(address)
        url = known.get(f"attachment:{name}") or known.get(name) or embed_address(address.strip())
        if url is None or len(url) > self._room:
            return None
        self._room -= len(url)
        return url

    def finder(self, known: Mapping[str, str]) -> Finder:
        return lambda address: self.find(address, known)
