"""The columns of a worksheet in another language, under each of Moodle's settings."""

import csv
import itertools

import pytest

from staffroom.lms.rosters import read_roster

WHEN = "Samstag, 7. November 2026, 10:00"
SETTINGS = ("names", "email", "overrides", "groups", "workflow", "marker", "text")


def columns(on):
    """Each has its heading in English if it must be told, and its three cells."""
    return [
        ("Identifier", ["Teilnehmer/in7", "Teilnehmer/in8", "Teilnehmer/in9"]),
        *[("Full name", ["Ada L", "Sam S", "Wei L"]), ("", ["11", "12", "13"])] * ("names" in on),
        *[("Email address", ["a@x.de", "s@x.de", "w@x.de"]), ("", ["Ulm"] * 3)] * ("email" in on),
        ("", ["Abgegeben", "Abgegeben", "Keine Abgabe"]),
        *[("", ["", "", ""]), ("", [WHEN] * 3), ("", ["", WHEN, ""])] * ("overrides" in on),
        *[("Group", ["A&B", "A&B", "Rot"])] * ("groups" in on),
        *[("", ["Tina T"] * 3)] * ("marker" in on),
        ("Grade", ["5,00"] * 3),
        ("Maximum Grade", ["10,00"] * 3),
        *[("", ["Unbewertet"] * 3)] * ("workflow" in on),
        ("", ["Ja"] * 3),
        ("Last modified (submission)", [WHEN, WHEN, "-"]),
        *[("", ["7", "", "-"])] * ("text" in on),
        ("", ["-"] * 3),
        ("", [""] * 3),
    ]


def test_every_mix_of_settings(tmp_path):
    mixes = [set(on) for n in range(8) for on in itertools.combinations(SETTINGS, n)]
    for on in mixes:
        if ("email" in on and "names" not in on) or ("marker" in on and "workflow" not in on):
            continue
        table = columns(on)
        with (tmp_path / "w.csv").open("w", encoding="utf-8", newline="") as stream:
            cells = ([f"Spalte {n}", *cells] for n, (_, cells) in enumerate(table))
            csv.writer(stream).writerows(zip(*cells, strict=True))
        seen = {"Aamp;B_4_assignsubmission_file", "11_work.ipynb"}
        roster = read_roster(tmp_path / "w.csv", "mini", seen)
        assert roster.sheet.read_as == {n: name for n, (name, _) in enumerate(table) if name}, on


@pytest.mark.parametrize("ids", [("s1", "s2"), ("1", "2")])
def test_a_wide_class_list_is_no_worksheet(tmp_path, ids):
    rows = [f"{each},Ada {each},a,b,c,d,e" for each in ids]
    (tmp_path / "c.csv").write_text("\n".join(["id,name,a,b,c,d,e", *rows]))
    assert read_roster(tmp_path / "c.csv", "mini").system.name == "plain"
