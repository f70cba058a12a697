"""The table `[site]` of course.toml."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from staffroom.course.folder import Course, choose
from staffroom.course.settings import require_known, require_known_sections, table
from staffroom.model.errors import StaffroomError

# For each setting that is text: its form, and an example.
_FORMS = {
    "title": (r"\S.*", "Low Rank"),
    "url": (r"https?://[\w.:-]+(/[\w.~%+@/-]*)?", "https://example.org/pca"),
    "github": (r"[\w.-]+/[\w.-]+(?<!\.git)", "owner/repository"),
    "branch": (r"[\w./-]+", "main"),
}


@dataclass(frozen=True)
class Settings:
    title: str = ""
    url: str = ""
    github: str = ""  # the public repository that holds the site's files
    branch: str = "main"
    lessons: list[str] | None = None  # None for every one

    def address(self, path: str) -> str:
        """Where a file of the site will be on the web, or "" if that is not known."""
        if self.url:
            return f"{self.url.rstrip('/')}/{quote(path)}"
        where = f"{self.github}/{self.branch}/{quote(path)}"
        return f"https://raw.githubusercontent.com/{where}" if self.github else ""

    def on_colab(self, path: str) -> str:
        """Colab opens notebooks only from GitHub, so this is "" without `github`."""
        where = f"{self.github}/blob/{self.branch}/{quote(path)}"
        return f"https://colab.research.google.com/github/{where}" if self.github else ""


def read_settings(course: Course) -> Settings:
    require_known_sections(course)
    given = dict(table(course.settings, "site"))
    require_known(given, [*_FORMS, "lessons"], "[site]")
    lessons = given.pop("lessons", None)
    for name, value in given.items():
        form, example = _FORMS[name]
        if not isinstance(value, str) or not re.fullmatch(form, value.strip()):
            raise StaffroomError(
                f'course.toml: [site] has {name} = {value!r}. Write it like {name} = "{example}".'
            )
    if lessons is not None:
        if not isinstance(lessons, list) or not all(isinstance(x, str) and x for x in lessons):
            raise StaffroomError('course.toml: below [site], write lessons = ["01", "02"].')
        # To `choose`, an empty list means all.
        lessons = lessons and choose(lessons, course.sources(), "for [site] in course.toml")
    return Settings(**{name: value.strip() for name, value in given.items()}, lessons=lessons)
