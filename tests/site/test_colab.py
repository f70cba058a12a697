import io
import sys
from types import SimpleNamespace
from urllib.error import URLError

import pytest
import small_lesson
from support import find, graded_copy, load

from lowrank.checks import cell_text


@pytest.fixture
def copies(published):
    return [load(published / each / "mini.ipynb") for each in ("site/downloads", "release/mini")]


@pytest.mark.parametrize("online", [True, False])
def test_on_colab_the_set_up_fetches_the_zip_or_else_asks_for_it(
    published, copies, tmp_path, monkeypatch, online
):
    archive, asked = (published / "site/downloads/mini.zip").read_bytes(), []

    def urlopen(address, timeout):
        asked.append(address)
        if not online:
            raise URLError("no route")
        return io.BytesIO(archive)

    def upload():
        asked.append("upload")
        (tmp_path / "mini.zip").write_bytes(archive)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    colab = SimpleNamespace(files=SimpleNamespace(upload=upload))
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    exec(find(copies[0], "setup")["source"].partition('if find_spec("lowrank") is None:')[0], {})
    assert asked == ["https://example.org/pca/downloads/mini.zip"] + ([] if online else ["upload"])
    assert (tmp_path / "mini/lowrank/checks").is_dir()


def test_the_sites_copy_is_graded_and_handed_in_as_the_release_is(published, copies, grade):
    texts = [find(each, "setup")["source"] for each in copies]
    assert texts[0] != texts[1]
    assert len({(each.text, each.code) for each in map(cell_text.read, texts)}) == 1
    for document in copies:
        for name in small_lesson.ANSWERS.keys() - {"why"}:  # a blank waits if anything was added
            find(document, name)["source"] = small_lesson.ANSWERS[name]
    from_site, from_zip = (grade(document, published) for document in copies)
    assert graded_copy(from_site)["cells"] == graded_copy(from_zip)["cells"]
    assert from_site.notes == from_zip.notes
    assert from_site.notebooks["mini"].outcomes == from_zip.notebooks["mini"].outcomes
