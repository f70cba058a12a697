"""Dates as an LMS writes them in its user's language, such as `sábado, 7 Nov 2026, 10:00`."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime, time
from functools import cache

from staffroom.model.names import unaccented

_CLOCK = re.compile(r"(?<![\d.:])(\d\d?) ?[:.h] ?(\d\d)(?::\d\d)?(?!\.?\d)")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_YEARS = range(2000, 2100)  # any other is of another calendar

Meaning = dict[str, int]  # a number by what it counts: `month`, `weekday`, or `half` of the day


def is_dated(text: str) -> bool:
    """Whether there is a year and a time of day in it."""
    return bool(_YEAR.search(text) and _CLOCK.search(text))


def local_time(text: str) -> datetime:
    """A ValueError says if no language explains it, or if two give different times."""
    clock, year = _CLOCK.search(text), _YEAR.search(text)
    readings = set()
    if clock and year and int(year[0]) in _YEARS:
        numbers = [int(n) for n in re.findall(r"\d+", _CLOCK.sub(" ", text, 1))]
        if numbers[0] == int(year[0]):
            numbers.reverse()
        for meaning in _meanings(text):
            with suppress(ValueError):
                hours = _hours(int(clock[1]), meaning.get("half"))
                readings.add(datetime.combine(_date(numbers, meaning), time(hours, int(clock[2]))))
    if len(readings) != 1:
        raise ValueError("it is no date that can be read in one way")
    return readings.pop()


def _date(numbers: list[int], meaning: Meaning) -> date:
    """`numbers` go from the day to the year."""
    if len(numbers) == 2 and "month" in meaning:
        numbers = [numbers[0], meaning["month"], numbers[1]]
    day, month, year = numbers
    found = date(year, month, day)
    if meaning.get("weekday", found.weekday()) != found.weekday():
        raise ValueError
    return found


def _hours(shown: int, half: int | None) -> int:
    return shown if half is None or shown > 12 else shown % 12 + 12 * half


def _meanings(text: str) -> list[Meaning]:
    """What its words mean, in each of the languages that know the most of them."""
    words, by_language = _words(text), defaultdict[str, Meaning](dict)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            for language, kind, number in _glossary().get(" ".join(words[start:end]), ()):
                by_language[language][kind] = number
    most = max(map(len, by_language.values()), default=0)
    return [meaning for meaning in by_language.values() if len(meaning) == most] or [{}]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s\d.,:()/،-]+", unaccented(text.replace("’", " ")).casefold())


@cache
def _glossary() -> dict[str, set[tuple[str, str, int]]]:
    """The names of months, weekdays and halves of the day in Unicode's locale data."""
    from babel import Locale, localedata

    glossary = defaultdict(set)
    for language in localedata.locale_identifiers():
        if "_" in language or language == "root":
            continue
        locale = Locale(language)
        names = [("weekday", n, name) for n, name in locale.days["format"]["wide"].items()]
        for use in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                names += [("month", n, name) for n, name in locale.months[use][width].items()]
        for half, key in enumerate(("am", "pm")):
            own = [locale.day_periods["format"][w].get(key, key) for w in ("wide", "abbreviated")]
            names += [("half", half, name) for name in (*own, key, f"{key[0]}.m.")]
        for kind, number, name in names:
            if not re.search(r"\d", name):
                glossary[" ".join(_words(name))].add((language, kind, number))
    return dict(glossary)
