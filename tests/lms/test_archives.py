"""Zips, links, odd names and the limits."""

import stat
import zipfile

from lms.simulated import cli, collect, handed_in, notebooks, zipped


def test_accents_in_a_zip_that_does_not_declare_them(course):
    content = zipped({"Zo?? Li_7_assignsubmission_file/mini.ipynb": "hers"})
    (course / "d.zip").write_bytes(content.replace(b"Zo??", "Zoë".encode()))
    cli(course, "collect", "mini", "d.zip")
    assert notebooks(course) == {"zoe-li": "hers"}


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
