"""Attempts, times and the files of a download."""

import os
import stat
import zipfile

import pytest
from lms.simulated import (
    ADA,
    FORMULA,
    JUNIOR,
    LI,
    MONDAY,
    SYSTEMS,
    TUESDAY,
    ZOE,
    ZONE,
    cli,
    collect,
    contents,
    grade_file,
    notebooks,
    upload,
    zipped,
)
from support import query

from staffroom.course.files import read_tree, write_tree

FIRST, SECOND = {"mini.ipynb": "first", "notes.txt": "old"}, {"mini.ipynb": "second"}


def handed_in(course, student="ada"):
    return read_tree(course / "submitted" / student / "mini")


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


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("order", ["121", "212"])
def test_the_latest_attempt_stays_whatever_the_order(course, system, order):
    for step in order:
        files, time = {"1": (FIRST, MONDAY), "2": (SECOND, TUESDAY)}[step]
        roster = grade_file(system, [ADA], times={ADA: time})
        collect(course, upload(system, ADA, files, time), roster=roster)
    assert notebooks(course) == {"ada": "second"}
    assert "notes.txt" not in handed_in(course)
    assert contents(course / "attempts/ada/mini") == ["first"]


def test_without_times_a_download_seen_before_does_not_roll_back(course):
    for files in (FIRST, SECOND, FIRST):
        said = collect(course, upload("Moodle", ADA, files))
    assert notebooks(course) == {"ada-lovelace": "second"}
    assert "has later work" in said


def test_without_times_the_dates_of_the_files_decide(course):
    for day, text in [(2, "second"), (1, "first")]:
        collect(course, {zipfile.ZipInfo("ada.ipynb", (2027, 2, day, 0, 0, 0)): text})
    assert handed_in(course) == {"ada.ipynb": b"second"}


@pytest.mark.parametrize("system", ["Brightspace", "Blackboard"])
def test_one_download_with_two_attempts(course, system):
    both = upload(system, ADA, SECOND, TUESDAY), upload(system, ADA, FIRST)
    collect(course, *both, roster=grade_file(system, [ADA]))
    assert notebooks(course) == {"ada": "second"}
    assert contents(course / "attempts") == ["first"]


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


def test_accents_in_a_zip_that_does_not_declare_them(course):
    content = zipped({"Zo?? Li_7_assignsubmission_file/mini.ipynb": "hers"})
    (course / "d.zip").write_bytes(content.replace(b"Zo??", "Zoë".encode()))
    cli(course, "collect", "mini", "d.zip")
    assert notebooks(course) == {"zoe-li": "hers"}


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
    work = upload("Blackboard", ADA, FIRST)
    assert "names no time zone" in collect(course, work)
    assert "timestamp.txt" not in handed_in(course)
    (course / "course.toml").write_text(ZONE)
    assert "1 updated" in collect(course, work)
    assert handed_in(course)["timestamp.txt"] == b"2021-02-01 14:26:00 UTC"


def test_a_late_mark_that_canvas_takes_back(course):
    for late in (True, False):
        collect(course, upload("Canvas", ADA, FIRST, late=late), roster=grade_file("Canvas", [ADA]))
        assert ("late.txt" in handed_in(course)) == late


def test_a_rerun_keeps_the_tas_repairs_and_newer_work_from_the_exchange(course):
    (course / "course.toml").write_text(ZONE)
    exchanged = {"mini.ipynb": b"exchanged", "timestamp.txt": b"2021-03-01 00:00:00.000000 UTC"}
    write_tree(course / "submitted/sam/mini", exchanged)
    uploads = [upload("Blackboard", pupil, FIRST) for pupil in (ADA, JUNIOR)]
    collect(course, *uploads)
    (course / "submitted/ada/mini/mini.ipynb").write_text("mended")
    collect(course, *uploads)
    assert notebooks(course) == {"ada": "mended", "sam": "exchanged"}


def test_zips_are_unpacked_without_lowrank_or_a_time_of_the_students_own(course):
    inner = {
        "lowrank/mini/mini.ipynb": "work",
        "lowrank/mini/lowrank/data.npz": "ours",
        "lowrank/mini/timestamp.txt": "2020-01-01 00:00:00 UTC",
        "__MACOSX/._mini.ipynb": "",
    }
    collect(course, {"ada.zip": zipped({"again.zip": zipped(inner)})})
    assert sorted(handed_in(course)) == ["mini.ipynb", "uploaded-timestamp.txt"]


def test_escapes_and_links_are_refused_and_the_rest_is_kept(course):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    inner = zipped({"../../out.txt": "x", link: "elsewhere", "mini.ipynb": "work"})
    said = collect(course, {"ada.zip": inner, "../out.txt": "x", f"{course}/out.txt": "x"})
    assert (said.count("leads out of the folder"), said.count("is a link")) == (3, 1)
    assert handed_in(course) == {"mini.ipynb": b"work"}
    assert not list(course.parent.rglob("out.txt"))


def test_limits_stop_one_submission_and_not_the_rest(course):
    (course / "course.toml").write_text("[limits]\nfiles_mb = 1")
    deep = b"core"
    for _ in range(5):
        deep = zipped({"in.zip": deep})
    big = zipped({"mini.ipynb": bytes(2**21)})
    said = collect(
        course, {"big.zip": big, "deep.zip": deep, "cut.zip": big[:40], "ada/mini.ipynb": "1"}
    )
    assert "big: refused `mini.ipynb`: past 1 MB" in said
    assert "deep: left `in.zip` packed" in said
    assert "cut: left `cut.zip` packed" in said
    assert notebooks(course) == {"ada": "1", "big": ""}


def test_names_that_clash_or_are_too_long_lose_no_file(course):
    names = ["a", "a/b", "A?", "A*", "é" * 200]
    collect(course, {f"ada/{name}": name for name in names} | {"bob/mini.ipynb": ""})
    assert sorted(handed_in(course).values()) == sorted(name.encode() for name in names)


@pytest.mark.parametrize(("content", "said"), [(b"<html>", "not a zip"), (zipped(), "no student")])
def test_a_bad_download_changes_nothing(course, content, said):
    (course / "d.zip").write_bytes(content)
    assert said in cli(course, "collect", "mini", "d.zip", fails=True)
    assert not (course / "submitted").exists()


def test_a_last_attempt_without_the_notebook_is_pointed_out(course):
    both = upload("Blackboard", ADA, FIRST), upload("Blackboard", ADA, {"a.pdf": ""}, TUESDAY)
    assert "ada: the latest attempt has no notebook" in collect(course, *both)
