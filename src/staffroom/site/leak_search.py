"""The gate's search for secrets, over the finished site and with the exams' templates too."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from staffroom.course.folder import Course
from staffroom.model.digests import Files, digest
from staffroom.model.master import Master
from staffroom.release.findings import is_accepted
from staffroom.release.leaks import Secret, secrets_of, squeeze, texts_in
from staffroom.release.markers import Markers
from staffroom.site.memory import Memory
from staffroom.site.typeset import as_written

_FORMATTING = re.compile(r"[*`$]|\\n")  # Markdown's, which a page does not show, and JSON's
_SEARCHED = (".html", ".ipynb", ".zip")
_TYPESET = ("lessons/", "slides/", "index.html")
_FORMULA_IN_JSON = re.compile(r"\\u003cmath.*?\\u003c/math")


def _plain(text: str) -> str:
    return squeeze(_FORMATTING.sub("", text))


def _secrets(masters: Sequence[Master], exams: Mapping[str, list[str]]) -> list[tuple[str, Secret]]:
    """Each with the words for it."""
    named = [(f"{s.what} in {m.assignment}", s) for m in masters for s in secrets_of(m)]
    markers = {begin for master in masters for begin, _ in Markers.of(master).pairs.values()}
    named += [(f"the marker `{m}`", Secret("marker", "", (m,), 1)) for m in sorted(markers)]
    for key, runs in exams.items():
        named += [(f"the exam template `{key}`", Secret("exam", key, (run,), 1)) for run in runs]
    return [(what, replace(s, lines=tuple(map(_plain, s.lines)))) for what, s in named]


class _Search:
    def __init__(self, secrets: list[tuple[str, Secret]]) -> None:
        self._secrets = secrets
        self._seen: dict[str, list[str]] = {}  # most files are the same in every zip

    def in_file(self, name: str, content: bytes) -> bytes:
        found = []
        for path, text in texts_in(name, content):
            if (key := digest([text])) not in self._seen:
                self._seen[key] = self._in(as_written(text) if path.startswith(_TYPESET) else text)
            found += self._seen[key]
        return json.dumps(list(dict.fromkeys(found))).encode()

    def _in(self, text: str) -> list[str]:
        """A practice page says the same words a hundred times, between different formulas."""
        plain = _plain("\0".join(dict.fromkeys(_FORMULA_IN_JSON.split(text))))
        return [what for what, secret in self._secrets if secret.is_in(plain)]


def leaks(
    course: Course,
    files: Files,
    masters: Sequence[Master],
    exams: Mapping[str, list[str]],
    memory: Memory,
) -> Iterator[str]:
    """`masters` are all that have secrets, whether they are on the site or not."""
    secrets = _secrets(masters, exams)
    search, sought = _Search(secrets), digest([repr(secrets)])
    for name in (name for name in files if name.endswith(_SEARCHED)):
        key = digest([files[name], sought])
        for what in json.loads(
            memory.recall(name, key, partial(search.in_file, name, files[name]))
        ):
            if not is_accepted(course, "site", subject := f"{what} in {name}"):
                heading = json.dumps(f"site: {subject}", ensure_ascii=False)
                yield (
                    f"{name} would give away {what}. If that is no secret, add this line at the "
                    f"end of course.toml:\n      [accepted.{heading}]"
                )
