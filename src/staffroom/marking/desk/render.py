"""The desk's templates."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, PackageLoader

from staffroom.pages.render import LOADERS, TEMPLATES

_TEMPLATES = TEMPLATES.overlay(
    loader=ChoiceLoader([PackageLoader("staffroom.marking.desk"), *LOADERS])
)


@dataclass(frozen=True)
class Frame:
    """What every page needs of the server."""

    base: str
    nonce: str
    xsrf: str
    account: str

    def link(self, name: str = "", **query: object) -> str:
        return f"{self.base}/{name}".rstrip("/") + f"?{urlencode(query)}" * bool(query)


def fragments() -> Any:
    """The macros that draw the parts of the marking page."""
    return _TEMPLATES.get_template("fragments.html").module


def render(template: str, frame: Frame, **values: object) -> bytes:
    html = _TEMPLATES.get_template(f"{template}.html").render(values, frame=frame)
    return html.encode(errors="replace")
