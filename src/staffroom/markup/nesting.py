"""Refuse HTML whose parsing would take time and memory out of proportion to its length."""

from collections import Counter
from html.parser import HTMLParser
from typing import Any

MAX_DEPTH = 100
MAX_TAGS = 100_000
_FEW_TAGS = 500
_NEED_NO_END = {"br", "col", "hr", "img", "input", "li", "option", "p", "td", "th", "tr"}


class _Depth(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: Counter[str] = Counter()
        self.depth = self.deepest = 0

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        if tag not in _NEED_NO_END:
            self.open[tag] += 1
            self.depth += 1
            self.deepest = max(self.deepest, self.depth)

    def handle_startendtag(self, tag: str, attrs: Any) -> None:
        self.handle_starttag(tag, attrs)
        if self.open["svg"] or self.open["math"]:  # elsewhere `/>` closes nothing
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self.open[tag]:
            self.open[tag] -= 1
            self.depth -= 1


def too_intricate(html: str) -> bool:
    if not _FEW_TAGS < (tags := html.count("<")) <= MAX_TAGS:
        return tags > MAX_TAGS
    parser = _Depth()
    try:
        parser.feed(html)
    except AssertionError:  # its answer to a malformed declaration
        return True
    return parser.deepest > MAX_DEPTH
