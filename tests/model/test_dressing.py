from support import cell, find, graded_copy, work

from lowrank.checks.cell_text import GUARD
from staffroom.model.dressing import undressed


def test_the_release_guards_the_lessons_cells_and_says_how_to_write(released_mini):
    cells = work(released_mini, {})["cells"]
    guarded = [each["id"] for each in cells if GUARD in each["source"]]
    assert guarded == ["show", "centre-visible", "total-visible", "pick-hidden"]
    assert [each["id"] for each in cells if "Double-click" in each["source"]] == ["why-prompt"]


def test_the_grader_sees_none_of_it(released_mini, grade):
    dressed, bare = work(released_mini), work(released_mini)
    for each in bare["cells"]:
        each["source"] = undressed(each["source"])
    assert find(bare, "why-prompt")["source"] == "Why centre before PCA?"
    assert graded_copy(grade(dressed))["cells"] == graded_copy(grade(bare))["cells"]


def test_hand_in_leaves_nothing_in_the_graded_copy(released_mini, grade):
    document = work(released_mini)
    document["cells"].insert(2, cell("from lowrank import checks\nchecks.hand_in()"))
    [ran] = (each for each in graded_copy(grade(document))["cells"] if "hand_in" in each["source"])
    assert ran["outputs"] == []
