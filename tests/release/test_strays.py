from support import cell, mini_master, notebook, save

from staffroom.course.folder import Course
from staffroom.release.strays import stray_masters


def test_each_master_in_the_wrong_folder_is_named(tmp_path):
    for place in ("a/a", "a/part/b", "week/c/c", "a/.ipynb_checkpoints/a"):
        save(tmp_path / f"source/{place}.ipynb", mini_master())
    save(tmp_path / "source/a/data/notes.ipynb", notebook([cell("1")]))
    (owner, inner), (nobody, outer) = stray_masters(Course(tmp_path))
    assert (owner, nobody) == ("a", None)
    assert "source/a/part/b.ipynb" in inner and "up into source/a/" in inner
    assert "source/week/c/c.ipynb" in outer
