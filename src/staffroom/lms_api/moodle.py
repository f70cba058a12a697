"""Moodle's web services, as its mobile app uses them."""

import html
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from staffroom.lms.downloads import Attempt
from staffroom.lms.people import Person, safe_name, split_name
from staffroom.lms.systems.moodle import PulledMoodle
from staffroom.lms_api import moodle_replies as replies
from staffroom.lms_api.moodle_calls import MoodleCalls
from staffroom.lms_api.page_names import latest_version
from staffroom.lms_api.session import Declined, Session
from staffroom.lms_api.site import File, Grade, HandIn, Policy, Seat, Site, Task, Team
from staffroom.model.digests import Files
from staffroom.model.reported import NO_DEADLINE
from staffroom.tables.spreadsheets import format_number

_WITH_WORK = ("draft", "submitted")
_SHOWN_BLIND = (
    "Students can see their feedback page, with its score, as soon as it is sent. The grade "
    "reaches the gradebook when you reveal their identities."
)


class MoodleSite(Site):
    system = PulledMoodle()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._api = MoodleCalls(session)
        self._assignments: dict[int, replies.Assignment] = {}
        self._states: dict[int, str] = {}  # in the marking workflow, by user
        self._begun: set[tuple[int, int]] = set()  # the users and groups that have a submission
        self._numbers: dict[int, int] = {}  # as in a download, by user

    def tasks(self) -> list[Task]:
        self._assignments = {each.id: each for each in self._api.assignments()}
        return [
            Task(
                each.id,
                html.unescape(each.name),
                each.grade,
                "points" if each.grade > 0 else "scale" if each.grade else "none",
                anonymous=each.blind,
                in_groups=each.teamsubmission,
                takes_pages=each.gives_feedback_as("file"),
                capped=True,
            )
            for each in self._assignments.values()
        ]

    def seats(self, task: Task, assignment: str) -> list[Seat]:
        settings, users = self._assignments[task.id], self._api.participants(task.id)
        named = {user.id: user for user in (self._api.enrolled() if settings.blind else users)}
        work = {
            (s.userid, s.groupid): s for s in self._api.listed("submissions", task.id).submissions
        }
        grades = {each.userid: each for each in self._api.listed("grades", task.id).grades}
        flags = {each.userid: each for each in self._api.listed("user_flags", task.id).userflags}
        self._states = {user: each.workflowstate or "" for user, each in flags.items()}
        self._begun = set(work)
        self._numbers = {user.id: user.recordid for user in users if user.recordid > 0}
        self._numbers |= self._api.participant_numbers(task.id)
        teams, seats = _teams(settings, users), []
        for user in users:
            person, team = _person(named.get(user.id, replies.User(user.id))), teams.get(user.id)
            if user.id in self._numbers:
                person.keys[f"moodle/{assignment}"] = str(self._numbers[user.id])
            seat = Seat(user.id, person, [], team, visible=self._is_released(task, user.id))
            if user.id in flags and flags[user.id].extensionduedate:
                seat.extension = _time(flags[user.id].extensionduedate)
            if latest := work.get((0, team.id) if team else (user.id, 0)):
                _add_work(seat, latest, settings)
            _add_grade(seat, grades.get(user.id))
            seats.append(seat)
        self._add_overrides(settings, seats)
        return seats

    def add_unlisted_grades(self, task: Task, seats: list[Seat]) -> None:
        """Moodle lists a member's grade only if the group has handed in since they joined."""
        for seat in seats:
            if not seat.team or (seat.user, 0) in self._begun:
                continue
            if task.anonymous or not self._is_released(task, seat.user):
                seat.obstacle = "Moodle does not tell this member's grade; enter it there"
            elif (0, seat.team.id) in self._begun:  # as it is once a member has a grade
                _add_grade(seat, self._api.status(task.id, seat.user).feedback.grade)

    def _add_overrides(self, settings: replies.Assignment, seats: list[Seat]) -> None:
        """Only of those who would else be late or overdue, since Moodle is slow to tell."""
        usual = settings.duedate
        is_due = datetime.now(UTC) > _time(usual)
        behind = [seat for seat in seats if seat.late or (is_due and not seat.hand_ins)]
        dates = self._api.due_dates(settings.id, [seat.user for seat in behind])
        for seat, due in zip(behind, dates, strict=True):
            if due != usual and (not due or due > usual):
                own = _time(due) if due else NO_DEADLINE
                seat.extension = max(seat.extension or own, own)
                seat.hand_ins = [replace(h, late=h.time > seat.extension) for h in seat.hand_ins]

    def add_unlisted_attempts(self, task: Task, seat: Seat) -> None:
        if seat.unlisted:
            usual = self._assignments[task.id].duedate
            earlier = self._api.status(task.id, seat.user).previousattempts
            found = [a.submission for a in earlier if a.submission]
            hand_ins = [_hand_in(s, seat, usual) for s in found if s.status in _WITH_WORK]
            seat.hand_ins = sorted({*hand_ins, *seat.hand_ins}, key=lambda each: each.time)

    def name_attempts(self, seat: Seat, attempts: list[Attempt]) -> None:
        """A feedback zip is read by the number alone, which follows the first underscore."""
        name = seat.team.name if seat.team else seat.person.name
        number = seat.team.id if seat.team else self._numbers.get(seat.user)
        for attempt in attempts:
            attempt.stem = f"{safe_name(name).replace('_', '-')}_{number}" if number else ""

    def policy(self, task: Task, seats: list[Seat]) -> Policy:
        settings, steps = self._assignments[task.id], []
        if self._api.has_grading_form(settings.cmid):
            return Policy(refusal="is graded by a form. Set its method to Simple direct grading")
        if settings.markingworkflow:
            steps.append("you set the marking workflow state to Released")
        if self._api.grade_item(task.id, seats[0].user).gradeishidden:
            steps.append("you show the item in Moodle's gradebook")
            for seat in seats:
                seat.visible = False
        policy = Policy(" and ".join(steps))
        return replace(policy, shows=_SHOWN_BLIND) if task.anonymous else policy

    def fetch(self, file: File) -> bytes:
        return self._api.download(file.url, file.size)

    def send(self, task: Task, seat: Seat, grade: Grade, pages: Files, *, untouched: bool) -> None:
        """Moodle replaces all the feedback at once, so what a person has put there is sent too."""
        settings, now = self._assignments[task.id], self._api.status(task.id, seat.user)
        self._require_unchanged(task, seat, now)
        if not (untouched or self._is_released(task, seat.user)):
            raise Declined(
                "somebody has worked on it in Moodle, whose feedback cannot be read, and so kept, "
                "until it is released"
            )
        fields: dict[str, Any] = {}
        if settings.gives_feedback_as("comments"):
            comment, *_ = now.feedback.of("comments").editorfields or [replies.Text("", 1)]
            fields["plugindata[assignfeedbackcomments_editor][text]"] = comment.text
            fields["plugindata[assignfeedbackcomments_editor][format]"] = comment.format
        if pages:
            files = {
                file.filepath + file.filename: self._api.download(file.fileurl, file.filesize)
                for file in now.feedback.of("file").files
                if not latest_version([file.filename])
            }
            files |= {f"/{name}": content for name, content in pages.items()}
            fields["plugindata[files_filemanager]"] = self._api.upload(files)
        points = seat.grade if grade is None else grade
        assert isinstance(points, int | float)
        state = self._states.get(seat.user, "")
        self._api.save_grade(task.id, seat.user, format_number(points), state, fields)

    def feedback_files(self, task: Task, seat: Seat) -> list[str] | None:
        if not self._is_released(task, seat.user):
            return None
        files = self._api.status(task.id, seat.user).feedback.of("file").files
        return [file.filename for file in files]

    def _is_released(self, task: Task, user: int) -> bool:
        in_workflow = self._assignments[task.id].markingworkflow
        return not in_workflow or self._states.get(user) == "released"

    def _require_unchanged(self, task: Task, seat: Seat, now: replies.Status) -> None:
        latest = now.lastattempt.teamsubmission if seat.team else now.lastattempt.submission
        listed = seat.hand_ins[-1].time if seat.hand_ins else None
        newer = latest and latest.status in _WITH_WORK and _time(latest.timemodified) != listed
        if newer or (now.feedback.grade and now.feedback.grade.points != seat.grade):
            raise Declined("the work or its grade has just changed in Moodle")
        item = self._api.grade_item(task.id, seat.user)
        if item.gradeislocked or item.gradeisoverridden:
            raise Declined("the grade is locked or overridden in Moodle's gradebook")


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _person(user: replies.User) -> Person:
    keys = {"lms": str(user.id), "login": user.username, "number": user.idnumber}
    name = (user.firstname, user.lastname) if user.lastname else split_name(user.fullname)
    return Person(keys | {"email": user.email}, *name)


def _teams(settings: replies.Assignment, users: list[replies.User]) -> dict[int, Team]:
    """By user. Moodle makes one more group of all who are in none, or in several."""
    members = defaultdict(list)
    for user in users if settings.teamsubmission else ():
        if user.groupid or not settings.preventsubmissionnotingroup:
            members[user.groupid, html.unescape(user.groupname) or "Default group"].append(user.id)
    teams = [Team(*group, tuple(sorted(ids))) for group, ids in members.items()]
    return {user: team for team in teams for user in team.members}


def _add_work(seat: Seat, latest: replies.Submission, settings: replies.Assignment) -> None:
    seat.unlisted, seat.draft = latest.attemptnumber, latest.status == "draft"
    if latest.status in _WITH_WORK:
        seat.hand_ins = [_hand_in(latest, seat, settings.duedate)]
    elif latest.attemptnumber:
        seat.obstacle = "reopened in Moodle, where a grade would go to the attempt that is to come"


def _add_grade(seat: Seat, grade: replies.Grade | None) -> None:
    """Merely looking at the work makes an empty one, with no grader."""
    if grade and (grade.grader > 0 or grade.points is not None):
        seat.grade, seat.graded = grade.points, str(grade.timemodified)


def _hand_in(submission: replies.Submission, seat: Seat, usual: int) -> HandIn:
    files = []
    for plugin in submission.plugins:
        files += [
            File(f.timemodified, (f.filepath + f.filename).lstrip("/"), f.filesize, f.fileurl)
            for f in plugin.files
        ]
        typed = "".join(each.text for each in plugin.editorfields)
        if typed:
            files.append(File(0, f"{plugin.type}.html", len(typed), text=typed))
    time, due = _time(submission.timemodified), seat.extension or _time(usual)
    return HandIn(time, tuple(files), late=bool(usual) and time > due)
