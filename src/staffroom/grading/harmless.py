"""A student's Markdown and rich outputs, as HTML that Formgrader passes on untouched.

Formgrader renders Markdown as it finds it, with no sanitiser, and then runs MathJax over the page.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from html import escape
from typing import Any
from urllib.parse import quote

from staffroom.grading.file_names import CHECKPOINTS, plain_name
from staffroom.markup.addresses import mentions
from staffroom.markup.pictures import (
    MAX_EMBEDDED,
    Gallery,
    attached,
    embed_file,
    in_bundle,
    plain_address,
)
from staffroom.model.answer import Output
from staffroom.model.digests import Files

MAX_ADDRESS = 400
_NO_FILE = ("data:", "http:", "https:")
# Most answers are sentences with no markup in them, and need no parser.
_PLAIN = re.compile(r"""(?:[^\W\d_](?:[^\W_]|[ .,;?!'"’“”()%/=+^–—-]|:(?!/))*+(?:\n+|\Z))*+""")
# A blank line would end the block of HTML, and nbconvert rewrites what looks like a `files/` link.
_TOUCHY = re.compile(r"[\n\r\f\v$\\\[]|(?<=files)/")


def _sealed(html: str) -> str:
    html = _TOUCHY.sub(lambda found: f"&#{ord(found[0])};", html.strip())
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def verbatim(text: str) -> str:
    return _sealed(f'<pre style="white-space: pre-wrap">{escape(text)}</pre>')


def _bundle(url: str) -> dict[str, str]:
    kind, _, data = url.removeprefix("data:").partition(";base64,")
    return {kind: data}


class Sanitiser:
    """Shows one notebook's text and outputs, with the pictures handed in around it."""

    def __init__(self, files: Files, notebook_path: str) -> None:
        self._files = files
        self._home = posixpath.dirname(notebook_path.replace(CHECKPOINTS, ""))
        self._gallery, self._room = Gallery(), MAX_EMBEDDED
        self._embedded: dict[str, str | None] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._files:
            if CHECKPOINTS not in path:
                paths.setdefault(plain_name(path), []).append(path)
        return paths

    def _path(self, address: str) -> str | None:
        """The file at this address, or else the only one of its name: an LMS moves and renames."""
        address = re.sub(r"\?[\w=&]*$", "", address.replace("\\", "/"))
        path = posixpath.normpath(posixpath.join(self._home, address)).lstrip("/")
        if path in self._files:
            return path
        twins = self._by_name.get(plain_name(address), [])
        twins = [twin for twin in twins if twin.casefold() == path.casefold()] or twins
        return twins[0] if len(twins) == 1 else None

    def files_named(self, text: str, attachments: Iterable[str] = ()) -> dict[str, dict[str, str]]:
        """The handed-in pictures that this text shows, in the form of attachments."""
        named: dict[str, dict[str, str]] = {}
        taken = set(map(plain_address, attachments))
        for mention in mentions(text):
            if len(mention.address) > MAX_ADDRESS or mention.address.startswith(_NO_FILE):
                continue
            name = plain_address(mention.address)
            if name in taken or quote(name) in named or not (path := self._path(name)):
                continue
            if path not in self._embedded:
                self._embedded[path] = embed_file(path, self._files[path])
            if (url := self._embedded[path]) and len(url) <= self._room:
                self._room -= len(url)
                named[quote(name)] = _bundle(url)
        return named

    def markdown(self, text: str, pictures: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        """A cell's source, and its attachments made harmless."""
        known = attached(pictures)
        harmless = {
            quote(name.removeprefix("attachment:")): _bundle(url) for name, url in known.items()
        }
        if _PLAIN.fullmatch(text):
            return text, harmless
        from staffroom.markup.prose import as_typed

        return _sealed(as_typed(text, self._gallery.finder(known))), harmless

    def output(self, output: Output) -> Output:
        """With nothing but plain text, PNG, JPEG and sanitised HTML."""
        data = output.get("data", {})
        kind = next(iter(data), "text/plain")
        if kind in ("text/plain", "image/png", "image/jpeg"):
            return output
        from staffroom.markup.prose import as_typed
        from staffroom.markup.sanitise import displayed, text_of

        if kind.startswith("image/"):
            html = "".join(f'<img src="{url}" alt="A figure">' for url in in_bundle(data))
        else:
            find = self._gallery.finder(attached(self.files_named(data[kind])))
            html = (displayed if kind == "text/html" else as_typed)(data[kind], find)
        plain = data["text/plain"]
        if kind == "text/html" and plain.startswith("<"):  # only the name of an object
            plain = " ".join(text_of(html.replace("</t", " </t")).split()) or plain
        rich = {"text/html": _sealed(html)} if html else {}
        return output | {"data": rich | {"text/plain": plain}}
