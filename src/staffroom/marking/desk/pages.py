"""The desk's whole pages, by address."""

from collections.abc import Mapping

from staffroom.gradebook import assignments, store
from staffroom.marking.desk import blanks, overview
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.render import Frame, render
from staffroom.marking.desk.review import review
from staffroom.marking.desk.selection import Selection
from staffroom.results.timetable import Timetable


def refusal(why: str, frame: Frame) -> bytes:
    return render("refusal", frame, why=why)


def page(desk: Desk, name: str, query: Mapping[str, str], frame: Frame) -> bytes:
    with store.connect(desk.course) as db:
        if "a" not in query:
            masters, timetable = assignments.released(db), Timetable(desk.course, db)
            every = [overview.of_assignment(desk, db, m, timetable) for m in masters]
            return render("assignments", frame, overviews=every)
        (master,) = assignments.released(db, [query["a"]])
        if not name:
            return render(
                "questions",
                frame,
                overview=overview.of_assignment(desk, db, master),
                questions=overview.of_questions(desk, db, master),
            )
        desk.settle_groups(db, master)
        if name == "review":
            return render("review", frame, **review(desk, db, query))
        if name == "blanks":
            return render("blanks", frame, **blanks.page(desk, db, query))
        if name == "held":
            return render("held_work", frame, **overview.held_work(desk, db, master))
        selected = Selection.from_query(query).query
        return render("mark", frame, assignment=master.assignment, selected=selected)
