"""A week in a course whose folders have other names, some of them outside its root."""

from support import auto_scores, cell, load, notebook, save, staffroom

CONFIG = """
c.CourseDirectory.source_directory = "masters"
c.CourseDirectory.release_directory = "handouts"
c.CourseDirectory.submitted_directory = "../in"
c.CourseDirectory.autograded_directory = "../graded"
c.CourseDirectory.feedback_directory = "../pages"
c.CourseDirectory.db_url = "sqlite:///../gradebook.db"
c.CourseDirectory.student_id_exclude = "tutor,guest"
"""


def test_every_command_follows_the_folders_and_leaves_out_the_excluded(tmp_path):
    root = tmp_path / "course"
    cells = [
        cell("### BEGIN SOLUTION\nn = 8\n### END SOLUTION", name="n", answer=True),
        cell("print(text := open('../../data/n.txt').read())", name="read", locked=True),
        cell("assert n == int(text)", name="test", points=2),
    ]
    save(root / "masters/ps/ps.ipynb", notebook(cells))
    save(root / "data/n.txt", 8)
    (root / "nbgrader_config.py").write_text(CONFIG)
    (root / "course.toml").write_text('[data]\nshared = ["data"]')
    assert "released as handouts/ps.zip" in staffroom(root / "masters", "release")
    assert "8" in str(load(root / "solutions/ps/ps.ipynb")["cells"][-2]["outputs"][0]["text"])
    handed_in = load(root / "handouts/ps/ps.ipynb")
    handed_in["cells"][0]["source"] = "n = 8"
    for student in ("ada", "tutor"):
        save(tmp_path / "in" / student / "ps/ps.ipynb", handed_in)
    staffroom(root, "autograde", "--jobs=1")
    assert auto_scores(tmp_path) == {"ada": {"test": 2}}
    staffroom(root, "feedback")
    assert [page.parts[-3] for page in tmp_path.glob("pages/*/ps/ps.html")] == ["ada"]
    assert "student_id_exclude" in staffroom(root, "status", "ps")
    assert not {"source", "submitted", "autograded", "feedback"} & {p.name for p in root.iterdir()}
