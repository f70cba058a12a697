"""`[lms]` in course.toml, and the token in the environment."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from staffroom.course.folder import Course
from staffroom.course.schedule import course_zone
from staffroom.course.settings import require_known, table
from staffroom.model.errors import StaffroomError

TOKEN_VARIABLE = "LMS_TOKEN"
_EXAMPLE = '[lms]\nsystem = "canvas"   # or "moodle"\nurl = "https://lms.example.edu"\ncourse = 7'
_COURSE_PAGE = re.compile(r"/(?:courses/|course/view\.php\?(?:.*&)?id=)(?P<number>\d+)(?:$|[/?&#])")
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Connection:
    system: str  # Canvas or Moodle
    url: str  # with no slash at its end
    course: int
    zone: ZoneInfo
    token: str = field(repr=False)


def read_connection(course: Course) -> Connection:
    zone, given = course_zone(course), table(course.settings, "lms")
    if "token" in given:
        raise StaffroomError(
            f"course.toml: take the token out of [lms], and put it in {TOKEN_VARIABLE}."
        )
    require_known(given, ("system", "url", "course"), "[lms]")
    url, in_url = _site_address(str(given["url"]).strip()) if "url" in given else ("", "")
    system, number = (str(given.get(key, "")).strip() for key in ("system", "course"))
    system, number = system.capitalize(), number or in_url
    if not (system and url and number):
        raise StaffroomError(f"course.toml does not say where the course is. Put in:\n{_EXAMPLE}")
    if system not in ("Canvas", "Moodle"):
        raise StaffroomError(
            'course.toml: `system` under [lms] is "canvas" or "moodle". For any other, use '
            "`staffroom collect` and `staffroom export --into`."
        )
    if not number.isdecimal():
        raise StaffroomError(
            "course.toml: `course` under [lms] is the number in the address of the course's page."
        )
    if in_url and int(in_url) != int(number):
        raise StaffroomError(
            f"course.toml: under [lms], `course` is {number}, but `url` is a page of course "
            f"{in_url}. Mend the one that is wrong."
        )
    if zone is None:
        raise StaffroomError(
            f"Put the zone of your {system} account at the top of course.toml, like "
            '`timezone = "Europe/London"`, and run this again.'
        )
    return Connection(system, url, int(number), zone, _token(system))


def _site_address(typed: str) -> tuple[str, str]:
    """With the course's number, if the address of one of the course's pages was pasted."""
    page = _COURSE_PAGE.search(typed)
    try:
        url = parse_url(typed[: page.start()] if page else typed)
    except LocationParseError:
        url = Url()
    is_a_page = re.search(r"/api/v1|\.php", url.path or "")
    if not url.host or url.auth or url.query or url.fragment or is_a_page:
        raise StaffroomError(
            "course.toml: `url` under [lms] is the address of the course's main page, or the "
            'site\'s and no more, like "https://lms.example.edu".'
        )
    if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url)):
        raise StaffroomError(
            "course.toml: start `url` under [lms] with https://, or others could read the token."
        )
    return plain_address(url).rstrip("/"), page["number"] if page else ""


def plain_address(url: Url) -> str:
    """One spelling for each place, without what may be secret: a password, or the query."""
    port = None if url.port == _USUAL_PORTS.get(url.scheme or "") else url.port
    return Url(url.scheme, None, url.host, port, url.path).url


def is_loopback(url: Url) -> bool:
    try:
        return ipaddress.ip_address((url.host or "").strip("[]")).is_loopback
    except ValueError:
        return url.host == "localhost"


def _token(system: str) -> str:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not token:
        raise StaffroomError(
            f"Put your {system} token in the environment variable {TOKEN_VARIABLE}. "
            "docs/lms.md says where to get one."
        )
    if not re.fullmatch(r"[A-Za-z0-9~._-]+", token):
        raise StaffroomError(
            f"{TOKEN_VARIABLE} holds a space, a quote or another sign that no token has. "
            "Copy the token into it again."
        )
    return token
