"""Dates in the user's language."""

import random
from datetime import datetime, timedelta

import pytest
from babel.dates import format_datetime

from staffroom.lms.local_dates import local_time

LANGUAGES = """ar bg ca cs da de el es et eu fi fr gl he hi hr hu id it ja ko lt lv nb nl pl pt ro
ru sk sl sr sv tr uk vi zh"""


@pytest.mark.parametrize(
    "text",
    [
        "sábado, 7 Nov 2026, 22:05",
        "Samstag, 7. November 2026, 22:05",
        "samedi 7 novembre 2026, 22h05",
        "sábado, 7 de noviembre de 2026, 10:05 p. m.",
        "sobota, 7 listopada 2026, 10:05 PM",  # which is October in Croatian
        "lauantai 7.11.2026 klo 22.05",
        "2026年 11月 7日(土曜日) 22:05",
        "2026년 11월 7일, 토요일, 오후 10:05",
        "Thứ Bảy, 7 tháng 11 2026, 10:05 PM",
        "2026. november 7., szombat, 22:05",
    ],
)
def test_as_sites_write_them(text):
    assert local_time(text) == datetime(2026, 11, 7, 22, 5)


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_any_day_in_moodles_usual_form(language):
    draw = random.Random(language)
    for _ in range(40):
        time = datetime(2026, 1, 1) + timedelta(minutes=draw.randrange(10**6))
        form = draw.choice(["EEEE, d MMMM y, HH:mm", "EEEE, d MMM y, hh:mm a"])
        assert local_time(format_datetime(time, form, locale=language)) == time


@pytest.mark.parametrize(
    "text",
    ["7 listopada 2026, 10:00", "domingo, 7 Nov 2026, 10:00", "7/11/2569 10:00", "7 Nov 2026", ""],
)
def test_a_doubtful_one_is_refused(text):
    with pytest.raises(ValueError, match="no date"):
        local_time(text)
