"""A new term has the course, and nothing of the last term's class."""

import tomllib

from lms.simulated import cli
from support import query

from staffroom.course.files import read_tree
from staffroom.model.rubric import Item, Rubric

LAST_TERM = """
timezone = "Europe/Paris"
seed = "last"
[due]
mini = "2020-11-05"  # moved for canvas, who was ill
[late]
slip_days = 2
[extensions.mini]
canvas = "1 day"
[adjust.mini]
full_marks = ["why"]
[totals.weights]
mini = 2
[data]
shared = ["data"]
"""


def test_the_course_is_carried_over_without_its_class(graded):
    (graded / "course.toml").write_text(LAST_TERM)
    (graded / "students.toml").write_text('[extensions."*"]\ncanvas = "2 days"')
    (graded / ".gitignore").write_text("/mine/")
    for name in ("questions/mini.py", "data/n.txt", "source/mini/side.txt", "grades.csv"):
        (graded / name).parent.mkdir(exist_ok=True)
        (graded / name).write_text("")
    rubric = Rubric((Item("a", 2, "Names the mean"),)).to_json()
    query(graded, "INSERT INTO staffroom_rubric VALUES ('mini', 'mini', 'why', ?)", rubric)
    cli(graded.parent, "init", "spring", "--from", graded.name)
    new = graded.with_name("spring")
    files = read_tree(new)
    settings = tomllib.loads(files["course.toml"].decode())
    assert settings.pop("seed") != "last"
    assert {key: value for key, value in settings.items() if value} == {
        "timezone": "Europe/Paris",
        "late": {"slip_days": 2},
        "totals": {"weights": {"mini": 2}},
        "data": {"shared": ["data"]},
    }
    assert b"\n[late]\nslip_days = 2\n" in files["course.toml"]
    for folder in ("source", "answers", "questions", "data"):
        assert read_tree(new / folder) == read_tree(graded / folder)
    assert not [name for name in files if b"00123" in files[name] or b"was ill" in files[name]]
    assert not {"grades.csv", "submitted"} & {name.partition("/")[0] for name in files}
    assert {b"/mine/", b"/students.toml"} <= set(files[".gitignore"].splitlines())
    assert query(new, "SELECT rubric FROM staffroom_rubric") == [(rubric,)]
    assert "not empty" in cli(graded.parent, "init", "spring", "--from", graded.name, fails=True)


def test_a_configuration_that_would_share_the_old_gradebook_is_refused(course):
    with (course / "nbgrader_config.py").open("a") as file:
        file.write(f'c.CourseDirectory.db_url = "sqlite:///{course.as_posix()}/gradebook.db"\n')
    assert "relative" in cli(course.parent, "init", "new", "--from", course, fails=True)
    assert not course.with_name("new").exists()
