"""The `seed` of course.toml, from which personal numbers are drawn."""

import secrets

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError

MAX_CHARACTERS = 100
_UNSET = b'# seed = "spring-2027"'


def course_seed(course: Course) -> str | None:
    """None leaves each master its own."""
    if (seed := course.settings.get("seed")) is None:
        return None
    text = str(seed)
    if isinstance(seed, list | dict) or len(text) > MAX_CHARACTERS or not text.isprintable():
        raise StaffroomError(
            f"course.toml: `seed` must be a number or one line of at most {MAX_CHARACTERS} "
            'characters, such as seed = "spring-2027".'
        )
    return text


def with_fresh_seed(settings: bytes) -> bytes:
    """The shipped course.toml, with a seed that no other course has."""
    return settings.replace(_UNSET, f'seed = "{secrets.token_hex(6)}"'.encode())
