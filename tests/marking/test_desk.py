"""The desk's actions, asked for as its page asks."""

import json
import re
import shutil

import pytest
from desk_support import Tab, scores
from support import RIGHT, find, hand_in, mark, query, save, staffroom, work

from staffroom.course.folder import Course
from staffroom.gradebook import store
from staffroom.gradebook.groups import save_membership
from staffroom.marking.desk.questions import handle
from staffroom.model.errors import StaffroomError

ITEMS = [
    {"points": "1", "text": "secret: the mean", "published": "Names the mean"},
    {"points": "1", "text": "secret: the direction"},
    {"points": "-0,5", "text": "secret: untidy", "published": "Hard to follow"},
]


def feedback(root, command, student):
    command("feedback", "--student", student)
    return (root / f"feedback/{student}/mini/mini.html").read_text()


@pytest.fixture
def ann(graded):
    tab = Tab(graded, "Ann")
    tab.open("ada")
    tab.edit(ITEMS)
    return tab


@pytest.fixture
def bea(graded):
    return Tab(graded, "Bea")


def test_ticks_add_up_within_the_points(graded, ann, command):
    for numbers, score in [((1, 2), 2), ((1, 3), 0.5), ((3,), 0), ((), 0)]:
        ann.tick(*numbers)
        assert scores(graded)["ada"] == (score, False)
    assert "1 graded" in command("status", "--student", "ada")
    ann.ask("save", mark="")
    assert scores(graded)["ada"] == (None, True)


@pytest.mark.parametrize("typed", ["3", "-1", "nan", "good", "1/4"])
def test_a_score_that_cannot_be_is_refused(graded, ann, typed):
    with pytest.raises(StaffroomError, match="0 (to|and) 2"):
        ann.ask("save", mark=typed)
    assert scores(graded)["ada"] == (None, True)


def test_scores_follow_an_item_once_agreed_unless_set_elsewhere(graded, ann):
    ann.tick(1, 2)
    ann.open("00123")
    ann.tick(1)
    mark(graded, "00123", "why", 0.25)
    items = ann.view["rubric"]["items"]
    items[0]["points"] = "0.5"
    assert "1 from 2 to 1.5" in ann.ask("rubric", items=items)["moves"]
    assert "agreement" in ann.ask("rubric", items=items, agreed="to something else")
    assert scores(graded)["ada"] == (2, False)
    assert "moved: 1" in ann.edit(items)["said"]
    assert [scores(graded)[student][0] for student in ("ada", "00123")] == [1.5, 0.25]
    assert "Set by hand" in ann.open("00123")["mark"]["standing"]
    assert ann.view["mark"]["given"] == "0.25"


def test_an_outdated_rubric_is_not_written_back(ann, bea):
    bea.open("ada")
    ann.edit([*ann.view["rubric"]["items"], {"points": "0", "text": "neat"}])
    refused = bea.ask("rubric", items=[])
    assert "neat" in refused["conflict"]
    assert "said" in bea.ask("rubric", items=[], seen={"rubric": refused["rubric"]})


def test_feedback_shows_only_published_wording_and_goes_stale_with_it(graded, ann, command):
    ann.tick(2, comment="Mind $x^2$.")
    page = feedback(graded, command, "ada")
    assert "Missed" in page and "Names the mean" in page and "<math" in page
    assert not any(word in page for word in ("secret:", "Hard to follow", "Ann", "One point for"))
    fresh = command("status")
    items = ann.view["rubric"]["items"]
    items[1]["published"] = "Says what it does"
    ann.edit(items)
    assert command("status") != fresh
    assert "Says what it does" in feedback(graded, command, "ada")
    mark(graded, "ada", "why", 2)
    assert "Names the mean" not in feedback(graded, command, "ada")


def test_markers_get_different_answers_and_none_is_overwritten_unseen(graded, ann, bea):
    assert bea.ask("next")["place"].endswith(handle("mini", "00123"))
    assert "Other markers have them open" in Tab(graded, "Cy").ask("next")["end"]
    assert "Ann has this answer open" in bea.open("ada")["answer"]
    ann.tick(1, 2)
    refused = bea.tick(1)
    assert "Ann" in refused["conflict"]
    assert scores(graded)["ada"] == (2, False)
    bea.tick(1, seen=bea.view["seen"] | {"mark": refused["mark"]})
    assert "so left: 1" in ann.ask("undo")["said"]
    assert scores(graded)["ada"] == (1, False)
    assert "Ann" in bea.ask("show", place=bea.undo()["place"])["mark"]["standing"]
    assert scores(graded)["ada"] == (2, False)


def test_a_visit_is_undone_whole_after_a_restart(graded, ann):
    ann.tick(1)
    ann.tick(1, 2, comment="Good.")
    again = Tab(graded, "Ann")
    again.undo()
    assert again.view["mark"]["comment"] == ""
    assert scores(graded)["ada"] == (None, True)
    assert "rubric" in again.undo()["said"]
    with pytest.raises(StaffroomError, match="nothing to undo"):
        again.ask("undo")


def test_a_save_whose_reply_was_lost_can_be_sent_again(ann):
    seen = ann.view["seen"]
    first = ann.tick(1)
    assert ann.tick(1, seen=seen)["mark"] == first["mark"]


def test_an_override_needs_a_reason_which_the_student_sees(graded, ann, command):
    ann.open("00123", "total-hidden")
    assert ann.ask("save", mark="1,5")["needsReason"]
    assert scores(graded, "total-hidden")["00123"] == (None, False)
    ann.ask("save", mark="1,5", comment="Only a slip.")
    ann.ask("save", comment="Only the square is missing.")
    assert scores(graded, "total-hidden")["00123"] == (1.5, False)
    assert "Only the square is missing." in feedback(graded, command, "00123")
    ann.ask("undo")
    assert scores(graded, "total-hidden")["00123"] == (None, False)


def test_a_waiting_test_has_its_own_queue(graded, ann, command):
    total = f"from no_such_library import fast\n@fast\n{RIGHT['total']}"
    document = work(graded, RIGHT | {"total": total})
    find(document, "total-visible")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "✓ total passed"}
    ]
    save(graded / "submitted/zed/mini/mini.ipynb", document)
    staffroom(graded, "autograde", "--student=zed")
    assert "Look at 2" in ann.page("")
    shown = ann.ask("next", queue="waiting")["answer"]
    assert all(part in shown for part in ("Waits for a person", "✓ total passed", ">sum<"))
    ann.ask("save", mark="1")
    ann.ask("next", queue="waiting")
    ann.ask("save", mark="2")
    assert "No test waits" in ann.ask("next", queue="waiting")["end"]
    assert scores(graded, "total-hidden")["zed"] == (2, False)
    assert "changed this from" not in feedback(graded, command, "zed")


def test_through_a_regrade_with_resubmissions_and_twins(graded, ann, bea):
    ann.tick(1, 2)
    ann.open("00123")
    hand_in(graded, "ada", RIGHT | {"why": "The median would pass for a direction of spread."})
    assert "changed since this was graded" in bea.open("ada")["answer"]
    for student, why in [("t1", "Tidy."), ("t2", "Tidy."), ("t3", "Tidy."), ("t4", "Tidy, yes.")]:
        hand_in(graded, student, RIGHT | {"why": why})
    staffroom(graded, "autograde")
    assert "graded again" in bea.tick(1)["conflict"]

    shown = bea.open("ada")["answer"]
    assert "<del> mean</del><ins> median</ins>" in shown
    items = bea.view["rubric"]["items"]
    items[0]["points"] = "0.5"
    bea.edit(items)
    assert scores(graded)["ada"] == (1.5, True)
    bea.open("ada")
    bea.ask("save", mark=bea.view["mark"]["given"])
    assert scores(graded)["ada"] == (1.5, False)

    assert ann.open("t1")["twins"] == 2
    ann.tick(2, comment="Why?")
    ann.ask("share")
    assert [scores(graded)[f"t{n}"][0] for n in (1, 2, 3, 4)] == [1, 1, 1, None]
    assert ann.ask("next")["place"].endswith(handle("mini", "t4"))
    assert ann.view["comments"] == ["Why?"]
    assert "undone: 3" in ann.ask("undo")["said"]
    assert [scores(graded)[f"t{n}"][0] for n in (1, 2, 3)] == [None] * 3


def test_a_sheet_and_the_desk_agree(graded, ann, command):
    ann.tick(1, comment="Half.")
    command("sheets", "mini")
    sheet = graded / "sheets/mini/why.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b",1,Half.,", b",1.5,Better.,"))
    command("marks", "mini", sheet)
    shown = ann.open("ada")
    assert (shown["mark"]["given"], shown["mark"]["comment"]) == ("1.5", "Better.")
    assert "Set by hand: a sheet" in shown["mark"]["standing"]


def test_names_appear_only_on_request(graded, ann):
    query(graded, "UPDATE student SET first_name = 'Ada', last_name = 'King' WHERE id = 'ada'")
    copy = graded / "autograded/ada/mini/mini.ipynb"
    signed = "Ada King here.\\nStudent ID: 7731\\nThe mean would"
    copy.write_text(copy.read_text().replace("The mean would", signed))
    hidden = json.dumps([ann.open("ada"), ann.ask("notebook")]) + ann.page("review")
    assert "King" not in hidden and "7731" not in hidden
    shown = ann.open("ada", names=True)["answer"]
    assert "Ada King (ada)" in shown and "7731" in shown


def test_a_group_is_marked_once_even_if_two_members_handed_it_in(graded, bea):
    shutil.copytree(graded / "submitted/00123", graded / "submitted/mate")
    staffroom(graded, "autograde", "--student=mate")
    with store.connect(Course(graded)) as db:
        save_membership(db, "mini", {"00123": "Owls", "mate": "Owls", "absent": "Owls"})
    assert "Mark 2" in bea.page("")
    assert "1 answer." in bea.page("review", student="absent")
    headings = []
    while "end" not in (shown := bea.ask("next", names=True)):
        headings.append(shown["answer"])
        bea.ask("save", mark="1")
    assert len(headings) == 2 and "00123, absent, mate" in "".join(headings)
    assert "This question is marked" in shown["end"]


def test_review_filters(graded, ann, bea):
    ann.tick(1, 2)
    first = ann.view["rubric"]["items"][0]["id"]
    bea.open("00123")
    bea.tick(2)

    def listed(**query):
        page = ann.page("review", **query)
        return {student for student in scores(graded) if handle("mini", student) in page}

    assert listed() == {"ada", "00123", "blank", "canvas"}
    assert listed(item=first) == listed(by="Ann") == listed(least="1,5") == {"ada"}
    assert listed(item=f"-{first}") == listed(student="0123") == {"00123"}
    assert listed(most="0") == {"blank", "canvas"}
    step = ann.ask("next", queue="review", selected={"by": "Bea"}, place=None)
    assert step["place"].endswith(handle("mini", "00123"))
    assert "end" in ann.ask("next", queue="review", selected={"by": "Bea"})


def test_a_key_on_an_old_rubric_saves_nothing_but_a_comment_does(graded, ann, bea):
    bea.open("00123")
    ann.edit(ann.view["rubric"]["items"][1:])
    assert "The rubric changed" in bea.tick(1)["conflict"]
    assert "conflict" not in bea.ask("save", comment="Say more.")
    assert "The rubric changed" in bea.ask("save", mark=bea.view["rubric"]["full"])["conflict"]
    assert scores(graded)["00123"] == (None, True)


def test_full_marks_are_alike_before_and_after_an_item_is_lowered(graded, ann):
    ann.ask("save", mark=ann.view["rubric"]["full"])
    items = ann.view["rubric"]["items"]
    items[0]["points"] = "0.5"
    ann.edit(items)
    assert "together they earn 1.5 of 2" in ann.open("00123")["rubric"]["html"]
    ann.ask("save", mark=ann.view["rubric"]["full"])
    assert scores(graded)["ada"] == scores(graded)["00123"] == (1.5, False)
    assert "fall short" in ann.page("")


@pytest.mark.parametrize("typed", ["", "0"])
def test_an_override_takes_its_reason_with_it(graded, ann, command, typed):
    failure = "It must work on any table."
    ann.open("00123", "total-hidden")
    ann.ask("save", mark="2", comment="Accepted on appeal.")
    page = feedback(graded, command, "00123")
    assert "Accepted on appeal." in page and failure not in page.split('id="total"')[1]
    ann.ask("save", mark=typed)
    page = feedback(graded, command, "00123")
    assert "Accepted on appeal." not in page and failure in page.split('id="total"')[1]
    assert scores(graded, "total-hidden")["00123"] == (None, False)


def test_one_key_publishes_and_feedback_says_when_it_was_not_pressed(graded, ann, command):
    ann.tick(1)
    assert "1 of its marks lose points and give the student no reason" in command("feedback")
    assert "secret: the direction" in ann.ask("end")["end"]
    assert "published: 1" in ann.ask("publish")["said"]
    assert "no reason" not in command("feedback")
    page = feedback(graded, command, "ada")
    assert "secret: the direction" in page and "secret: the mean" not in page
    ann.undo()
    assert "secret" not in feedback(graded, command, "ada")


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html.partition("<main")[2]).split())


def test_the_overview_says_what_is_not_ready_and_sets_markers_side_by_side(graded, ann, bea):
    ann.tick(1, 2)
    bea.open("00123")
    bea.tick(2)
    hand_in(graded, "new")
    assert re.search(r"mini 1 1 .* and 2 not ready Ann, Bea", words(ann.page("", a=None)))
    page = words(ann.page(""))
    assert "Ann Bea Marks 1 1 Mean, of 2 2 1" in page
    assert "the mean 100% 0% +1 secret: the direction 100% 100%" in page


def test_an_excused_student_is_told_so_and_left_out_of_the_report(graded, command):
    command("feedback")
    (graded / "course.toml").write_text('[extensions.mini]\n00123 = "excused"\n')
    assert "out of date for 00123." in command("status")
    assert "You are excused" in feedback(graded, command, "00123")
    command("report")
    report = words((graded / "report.html").read_text())
    assert "1 excused, and left out" in report and "Square each entry" not in report
