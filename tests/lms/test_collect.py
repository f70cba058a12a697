"""A download of each system is filed, with its times."""

import os

import pytest
from lms.simulated import (
    ADA,
    FORMULA,
    JUNIOR,
    LI,
    SYSTEMS,
    TUESDAY,
    ZOE,
    ZONE,
    cli,
    collect,
    contents,
    grade_file,
    handed_in,
    notebooks,
    upload,
    zipped,
)
from support import query

from staffroom.course.files import read_tree, write_tree


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_download_is_filed_under_the_rosters_ids_with_its_times(course, system):
    (course / "course.toml").write_text(ZONE)
    pupils = [ADA, ZOE, JUNIOR, FORMULA]
    uploads = [upload(system, p, {"mini.ipynb": p.login}, TUESDAY, late=True) for p in pupils]
    roster = grade_file(system, [*pupils, LI], times=dict.fromkeys(pupils, TUESDAY))
    assert f"{system} download: 4 new" in collect(course, *uploads, roster=roster)
    assert notebooks(course) == {p.login: p.login for p in pupils}
    marks = (
        {"late.txt": b""} if system == "Canvas" else {"timestamp.txt": b"2021-02-03 02:05:00 UTC"}
    )
    assert {n: c for n, c in handed_in(course).items() if n.startswith(("late", "time"))} == marks
    assert ("z_nunez.2", "Zoë", "Núñez-Ortiz") in query(
        course, "SELECT id, first_name, last_name FROM student"
    )
    before = read_tree(course / "submitted")
    assert "0 new, 0 updated, 4 unchanged" in collect(course, *uploads)
    assert read_tree(course / "submitted") == before


@pytest.mark.parametrize(
    "name",
    [
        "Ada Lovelace_7_assignsubmission_file_/mini.ipynb",
        "Ada Lovelace_7_assignsubmission_file_mini.ipynb",
        "unpacked/again/Lovelace, Ada_7_assignsubmission_file/mini.ipynb",
        "101-5 - Ada Lovelace - Sep 24, 2024 1205 AM - mini.ipynb",
        "101-5 - Ada Lovelace- 24 September, 2024 2126/mini.ipynb",
        "lovelace_ada_101_5_mini.ipynb",
        "Week_2_PCA_ada_attempt_2021-02-01-09-26-00_mini.ipynb",
        "Ada Lovelace/mini.ipynb",
        "ada_Mini/mini.ipynb",
        "submitted/ADA/mini/mini.ipynb",
        "ada@example.edu\\mini.ipynb",
    ],
)
def test_other_forms_of_name(course, name):
    collect(course, {name: "hers"}, roster=b"id,name,email\nada,Ada Lovelace,ada@example.edu\n")
    assert notebooks(course) == {"ada": "hers"}


def test_a_folder_of_folders_notebooks_and_zips(course, tmp_path):
    inner = zipped({"mini.ipynb": "3"})
    files = {"ada/mini.ipynb": b"1", "bob_2027_01_pca.ipynb": b"2", "cy_2027_01_pca.zip": inner}
    write_tree(tmp_path / "in", files | {"README.md": b"", "mini.ipynb": b"whose?"})
    (tmp_path / "in/ada/link").symlink_to(tmp_path / "in/README.md")
    said = cli(course, "collect", "mini", tmp_path / "in")
    assert sorted(os.listdir(course / "submitted")) == ["ada", "bob_2027_01_pca", "cy_2027_01_pca"]
    assert handed_in(course) == {"mini.ipynb": b"1"}
    assert "`ada/link`: it is a link" in said
    assert "unmatched: README" in said
    assert contents(course / "unmatched") == ["whose?"]


def test_no_zone_means_no_time_until_one_is_set(course):
    work = upload("Blackboard", ADA, {"mini.ipynb": "first"})
    assert "names no time zone" in collect(course, work)
    assert "timestamp.txt" not in handed_in(course)
    (course / "course.toml").write_text(ZONE)
    assert "1 updated" in collect(course, work)
    assert handed_in(course)["timestamp.txt"] == b"2021-02-01 14:26:00 UTC"


@pytest.mark.parametrize(("content", "said"), [(b"<html>", "not a zip"), (zipped(), "no student")])
def test_a_bad_download_changes_nothing(course, content, said):
    (course / "d.zip").write_bytes(content)
    assert said in cli(course, "collect", "mini", "d.zip", fails=True)
    assert not (course / "submitted").exists()


@pytest.mark.parametrize("roster", [grade_file("Brightspace", [ADA, LI]), None])
def test_brightspace_with_usernames(course, roster):
    name = "311-55 - wli1 Wei Li - Nov 4, 2020 926 AM/mini.ipynb"
    collect(course, {name: "hers"}, roster=roster)
    assert notebooks(course) == {"wli1": "hers"}
