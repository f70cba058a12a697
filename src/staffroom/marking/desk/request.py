"""The JSON that a page sent, checked as it is read."""

from typing import Any, TypeVar

from staffroom.gradebook.markers import Marker
from staffroom.marking.desk.rows import Seen
from staffroom.marking.desk.saving import Draft, Visit
from staffroom.model.errors import StaffroomError

T = TypeVar("T")

MAX_NAME_CHARACTERS = 60


class Request:
    def __init__(self, body: Any, account: str = "") -> None:
        if not isinstance(body, dict):
            raise StaffroomError("The request is no JSON object. Reload the page.")
        self._body, self._account = body, account

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._body.get(name)
        if value is not None and not isinstance(value, kind):
            raise StaffroomError(f"The request's `{name}` is of the wrong kind. Reload the page.")
        return value

    def text(self, name: str) -> str:
        return (self.optional(name, str) or "").encode(errors="replace").decode()

    def texts(self, name: str) -> list[str]:
        return [str(each) for each in self.optional(name, list) or ()]

    def parts(self, name: str) -> list["Request"]:
        return [Request(each) for each in self.optional(name, list) or ()]

    @property
    def assignment(self) -> str:
        return self.text("assignment")

    @property
    def names(self) -> bool:
        return bool(self.optional("names", bool))

    @property
    def marker(self) -> Marker:
        name = self._account or " ".join(self.text("marker").split())[:MAX_NAME_CHARACTERS]
        if not name:
            raise StaffroomError("Give your name first: it is recorded with each mark.")
        return Marker(name, self.text("tab"))

    @property
    def visit(self) -> Visit:
        return Visit(self.marker, self.text("visit"))

    @property
    def seen(self) -> Seen:
        return Seen(*map(Request(self._body.get("seen")).text, Seen._fields))

    @property
    def draft(self) -> Draft:
        comment = self.text("comment") if "comment" in self._body else None
        if isinstance(self._body.get("mark"), list):
            return Draft(tuple(self.texts("mark")), comment)
        return Draft(self.text("mark") if "mark" in self._body else None, comment)
