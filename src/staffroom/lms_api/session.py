"""Every request passes through here: where the token may go, and when to try again."""

import os
from time import sleep
from typing import Any, TypeVar

import msgspec
import requests
from urllib3.util import parse_url

from staffroom.lms_api.settings import TOKEN_VARIABLE, Connection, is_loopback, plain_address
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Notice, Report

WAITS = (1, 2, 4, 8, 16, 32)  # seconds before each further try
LONGEST_WAIT = 120  # seconds, whatever the site asks for
_TIMEOUTS = (10, 300)  # to connect, and between bytes: Moodle lists a whole class in one reply
_Shape = TypeVar("_Shape")


class Declined(StaffroomError):
    """One thing cannot be done, though the site works. Other students' may still be."""


class Session(requests.Session):
    """With `bearer`, the token is added to each request for the site, and to no other."""

    def __init__(self, connection: Connection, report: Report, *, bearer: bool) -> None:
        super().__init__()
        self.connection, self._report, self._bearer = connection, report, bearer
        self._local = is_loopback(parse_url(connection.url))
        self.trust_env = not self._local  # a proxy would see plain HTTP
        self.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True

    def is_site(self, url: str) -> bool:
        return plain_address(parse_url(url)).startswith(f"{self.connection.url}/")

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        """Each step of a redirect comes here too, before anything is looked up or connected."""
        url, token = parse_url(request.url or ""), self.connection.token
        where = f"{self.connection.system} points to {url.scheme}://{url.netloc}"
        request.headers.pop("Authorization", None)
        if url.scheme != "https" and not (self._local and is_loopback(url)):
            raise Declined(f"{where}, which is not HTTPS")
        if self.is_site(url.url):
            if self._bearer:
                request.headers["Authorization"] = f"Bearer {token}"
        elif token in url.url or token.encode() in _bytes(request.body):
            raise Declined(f"{where}, and the token goes only to the `url` under [lms]")
        return super().send(request, **options)

    def request(  # type: ignore[override]
        self, method: str, url: str, *, repeatable: bool = False, **options: Any
    ) -> requests.Response:
        """A call to the API. One that changes something is repeated only if it was turned away."""
        options |= {"allow_redirects": False}
        reply = self._persist(method, url, repeatable or method == "GET", options)
        onward = reply.headers.get("Location", "") if reply.is_redirect else ""
        following = reply.links.get("next", {}).get("url", "")
        if onward or (following and not following.startswith(f"{self.connection.url}/api/")):
            raise StaffroomError(
                f"{self.connection.url} sends its callers on to "
                f"{self.without_token(plain_address(parse_url(onward or following)))}. If the site "
                "has another address, put that as `url` under [lms] in course.toml."
            )
        return reply

    def transfer(self, method: str, url: str, **options: Any) -> requests.Response:
        """Fetch or upload a file, which the site may keep on another host."""
        reply = self._persist(method, url, True, options)
        if not reply.ok:
            raise Declined(f"{self.connection.system} answers {reply.status_code} for a file")
        return reply

    def _persist(
        self, method: str, url: str, repeatable: bool, options: dict[str, Any]
    ) -> requests.Response:
        site, waits = self.connection.url, list(WAITS)
        while True:
            asked, may_repeat = "", repeatable
            try:
                reply = super().request(method, url, timeout=_TIMEOUTS, **options)
            except requests.exceptions.SSLError:
                raise StaffroomError(
                    f"No secure connection to {parse_url(url).host} can be made. Check `url` under "
                    "[lms]. If your institution signs its own certificates, name its file in "
                    "REQUESTS_CA_BUNDLE."
                ) from None
            except requests.RequestException:
                trouble = "does not answer"
            else:
                asked = reply.headers.get("Retry-After", "")
                if _is_throttled(reply):
                    trouble, may_repeat = "is limiting the rate of calls", True
                elif reply.status_code >= 500:
                    trouble = f"answers with error {reply.status_code}"
                elif "WWW-Authenticate" in reply.headers and self.is_site(reply.url):
                    raise self.bad_token()
                else:
                    return reply
            if not (waits and may_repeat):
                raise StaffroomError(
                    f"{site} {trouble}. Nothing is lost: run this again later, and it does what "
                    "is left."
                )
            wait = min(max(waits.pop(0), int(asked) if asked.isdecimal() else 0), LONGEST_WAIT)
            self._report(Notice(f"{site} {trouble}; trying again in {wait} s."))
            sleep(wait)

    def bad_token(self) -> StaffroomError:
        return StaffroomError(
            f"{self.connection.system} does not accept the token: it has expired, or is for "
            f"another site. Put a new one in {TOKEN_VARIABLE} and run this again. Nothing is lost."
        )

    def without_token(self, text: str) -> str:
        """For whatever the site says, before it is shown."""
        return " ".join(text.replace(self.connection.token, "...").split())[:300]

    def read(self, content: Any, shape: type[_Shape]) -> _Shape:
        """A reply's bytes, or what has been parsed from them, as the type that is expected."""
        try:
            parsed = msgspec.json.decode(content) if isinstance(content, bytes) else content
            return msgspec.convert(parsed, shape, strict=False)
        except msgspec.ValidationError as error:
            raise self.not_understood(str(error)) from None
        except msgspec.DecodeError:
            raise self.not_understood("it is not JSON") from None

    def not_understood(self, why: str) -> StaffroomError:
        return StaffroomError(
            f"{self.connection.url} does not answer as {self.connection.system} does "
            f"({self.without_token(why)}). Check `system` under [lms] in course.toml, that `url` "
            "is the address of the course's page, and that the site is up."
        )


def _is_throttled(reply: requests.Response) -> bool:
    """Older versions of Canvas say so with 403."""
    status = reply.status_code
    return status == 429 or (status == 403 and "Rate Limit Exceeded" in reply.text)


def _bytes(body: Any) -> bytes:
    return body.encode() if isinstance(body, str) else body or b""
