import json
import re
import shutil
import zipfile

import pytest
from support import REPOSITORY, find, load, save

from staffroom.course.files import read_tree
from staffroom.course.folder import Course
from staffroom.gradebook import releases, store
from staffroom.model.master import Master
from staffroom.site.typeset import as_written


def pages(root):
    """The text of every file, but those of the release that students are handed anyway."""
    files = read_tree(root / "site")
    shown = (name for name in files if name.endswith((".html", "searchindex.js")))
    return "\n".join(as_written(files[name].decode()) for name in shown)


def refreeze(root, old, new):
    """Change the gradebook's release as `staffroom release` would, but run nothing."""
    with store.connect(Course(root)) as db, store.transaction(db):
        text = releases.last_master(db, "mini").to_json()
        assert old in text
        releases.freeze(db, Master.from_json(text.replace(old, new)), {}, "")


def test_a_chapter_has_the_prose_the_prompts_and_every_position_of_a_widget(published):
    chapter = (published / "site/lessons/mini.html").read_text("utf-8")
    for words in ("Subtract each column's mean.", "def centre(X):", "[4. 5.]]", "Beside it."):
        assert words in as_written(chapter)
    assert '<hr class="answer">' in chapter
    assert "Due Fri 2027-02-05 17:00 CET" in chapter
    assert '<math alttext="X_c = X - \\mu."' in chapter
    assert re.findall(r"<b>(k: \d)</b>", chapter) == ["k: 1", "k: 2", "k: 4"]
    assert "colab.research.google.com/github/example/pca/blob/main/downloads/mini.ipynb" in chapter


def test_every_link_within_the_site_leads_somewhere(published):
    for page in (published / "site").rglob("*.html"):
        for link in re.findall(
            r'(?:href|src)="(?!https://|data:)([^"#?]+)', page.read_text("utf-8")
        ):
            assert (page.parent / link).is_file(), f"{page.name}: {link}"


@pytest.mark.parametrize(
    "secret",
    [
        *("keepdims", "8675309", "@check", "expect.", "worked-example", "MARK SCHEME"),
        *("TAGGEDOUTPUT", "TAGGEDPROSE", "TAGGEDFOLD", "UNTAGGEDOUTPUT"),
        *("EXAMQUESTION", "naming the otter", "llamas"),
    ],
)
def test_nothing_private_is_on_a_page(published, secret):
    assert secret.lower() not in pages(published).lower()


def test_no_output_is_shown_that_comes_from_an_answer_or_from_personal_numbers(published):
    telling = r"(PICKED|COPIED)[A-Z]|PERSONAL\d"
    assert len(re.findall(telling, (published / "solutions/mini/mini.ipynb").read_text())) == 3
    assert not re.search(telling, pages(published))


def test_only_a_released_master_that_is_marked_with_its_own_name_appears(published):
    assert not [name for name in read_tree(published / "site") if re.search("resit|next", name)]
    said = (published / "said.txt").read_text("utf-8")
    assert "not marked as lessons: resit." in said
    assert '"staffroom": {"lesson": "resit"}' in said


def test_with_nothing_marked_nothing_is_written(course, run):
    assert '"staffroom": {"lesson": "mini"}' in run(course, "site", fails=True)
    assert not (course / "site").exists()


def test_a_rebuild_follows_the_release_and_removes_only_what_it_withdraws(copy, run):
    master = load(copy / "source/mini/mini.ipynb")
    find(master, "title")["source"] += "\n\nUNRELEASED"
    save(copy / "source/mini/mini.ipynb", master)
    refreeze(copy, '"tags": ["demo", "raises-exception"]', '"tags": ["demo", "private"]')
    templates = copy / "questions/mini.py"
    templates.write_text(templates.read_text().replace('"Double"', '"UNRELEASED"'))
    (copy / "site/CNAME").write_text("example.org")
    assert list(copy.glob("site/figures/*"))
    assert "mini has changed since its release" in run(copy, "site")
    assert "UNRELEASED" not in pages(copy)
    assert b"UNRELEASED" not in (copy / "site/practice.html").read_bytes()
    assert not list(copy.glob("site/figures/*"))
    assert (copy / "site/CNAME").exists()


def test_a_secret_that_reaches_a_page_stops_the_site_until_it_is_accepted(copy, run):
    path, before = copy / "solutions/mini/mini.ipynb", read_tree(copy / "site")
    worked = load(path)
    find(worked, "show")["outputs"][0]["text"] = [
        "return X - X.mean(axis=0, keepdims=True)\n",
        "One point for naming the otter.\n",
        "Count the ears on a herd of\nllamas that numbers 12.\n",
    ]
    save(path, worked)
    said = run(copy, "site", fails=True)
    for what in ("solution of cell `centre` in mini", "`otter` in resit", "template `mini/llamas`"):
        assert re.search(f"lessons/mini.html would give away .*{what}", said)
    assert read_tree(copy / "site") == before
    with (copy / "course.toml").open("a") as settings:
        settings.write("\n".join(re.findall(r"\[accepted.*", said)))
    run(copy, "site")


@pytest.mark.parametrize("fault", ["master in the zip", "no zip", "other solution", "no solution"])
def test_files_that_are_not_those_of_the_release_are_refused(copy, run, fault):
    archive, worked = copy / "release/mini.zip", copy / "solutions/mini/mini.ipynb"
    if fault == "master in the zip":
        with zipfile.ZipFile(archive, "a") as opened:
            opened.write(copy / "source/mini/mini.ipynb", "mini/old.ipynb")
    elif fault == "other solution":
        worked.write_text(worked.read_text().replace("print(sample)", "print(pick)"))
    else:
        (archive if fault == "no zip" else worked).unlink()
    assert "Run `staffroom release mini`" in run(copy, "site", fails=True)


@pytest.mark.parametrize("folder", [".", "solutions", "source/mini/site"])
def test_a_folder_that_holds_other_things_is_refused(published, run, folder):
    assert "Choose" in run(published, "site", "-o", folder, fails=True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("lessons = []", "No lesson is public"),
        ('lessons = ["resit"]', "not marked"),
        ('lessons = ["next"]', "not released lessons: next"),
        ('lessons = "mini"', 'write lessons = ["01", "02"]'),
        ('lesson = ["mini"]', "has no `lesson`"),
        ('url = "example.org"', 'like url = "https://'),
        ("url = 'https://a.org/\")'", 'like url = "https://'),
        ('github = "a/b.git"', 'like github = "owner/repository"'),
        ('github = "https://github.com/a/b"', 'like github = "owner/repository"'),
    ],
)
def test_settings_that_publish_nothing_or_mean_nothing_say_so(copy, run, line, said):
    shutil.rmtree(copy / "site")
    (copy / "course.toml").write_text(f"[site]\n{line}\n")
    assert said in run(copy, "site", fails=True)
    assert not (copy / "site").exists()


def test_every_shipped_master_is_marked_and_builds_on_earlier_ones():
    names = Course(REPOSITORY).sources()
    for number, name in enumerate(names):
        master = json.loads((REPOSITORY / f"source/{name}/{name}.ipynb").read_bytes())
        assert master["metadata"]["staffroom"]["lesson"] == name
        assert set(master["metadata"]["staffroom"]["builds_on"]) <= set(names[:number])
        audits = [each for each in master["cells"] if each["id"].startswith("show-audit")]
        assert all("private" in each["metadata"]["tags"] for each in audits)
