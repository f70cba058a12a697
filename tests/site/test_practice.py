import io
import zipfile

from staffroom.course.files import zipped
from staffroom.questions.practice import FEWEST_DRAWS, page_of, topics_in
from staffroom.site.listing import Entry
from staffroom.site.practice import practice_files
from staffroom.site.public import Lesson


def released(name, *earlier):
    topic = {"key": "k", "title": "</script>", "draws": list(range(FEWEST_DRAWS + 1))}
    topics = [topic | {"lesson": each, "earlier": each != name} for each in (name, *earlier)]
    page = page_of(topics, name)
    archive = zipped({f"{name}/practice.html": page, f"{name}/run": b"x"}, [f"{name}/run"])
    return Lesson(name, 0, earlier, [], {}, archive, b"", page)


def published(*lessons):
    entries = [Entry(each.name, each.name, "", 0, "", [], True, "") for each in lessons]
    return practice_files(lessons, entries)


def lessons_in(page):
    return [topic["lesson"] for topic in topics_in(page)]


def test_no_page_and_no_zip_has_practice_on_a_lesson_that_is_not_on_the_site():
    files = published(released("one"), released("three", "withheld", "one"))
    assert lessons_in(files["practice/three.html"]) == ["three", "one"]
    assert lessons_in(files["practice.html"]) == ["one", "three"]
    archive = zipfile.ZipFile(io.BytesIO(files["downloads/three.zip"]))
    assert lessons_in(archive.read("three/practice.html")) == ["three", "one"]
    assert archive.getinfo("three/run").external_attr >> 16 & 0o100
    assert "downloads/one.zip" not in files  # so it goes out as it was released


def test_each_page_links_back():
    files = published(released("one"))
    assert b'href="../lessons/one.html"' in files["practice/one.html"]
    assert b'href="index.html"' in files["practice.html"]
