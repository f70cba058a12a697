"""Canvas's REST API, through `canvasapi`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

from canvasapi.exceptions import CanvasException, ResourceDoesNotExist
from canvasapi.paginated_list import PaginatedList
from canvasapi.requester import Requester
from canvasapi.util import combine_kwargs
from msgspec import UNSET, Struct, UnsetType

from staffroom.lms.downloads import Attempt
from staffroom.lms.people import Person, split_name
from staffroom.lms.systems.canvas import Canvas, feedback_rank
from staffroom.lms_api.session import Declined, Session
from staffroom.lms_api.site import File, Grade, HandIn, Policy, Seat, Site, Task, Team
from staffroom.model.digests import Files
from staffroom.model.reported import NO_DEADLINE
from staffroom.tables.spreadsheets import format_number

_Shape = TypeVar("_Shape")


class _Assignment(Struct):
    id: int
    name: str
    grading_type: str | None = None
    points_possible: float | None = None
    due_at: datetime | None = None
    published: bool = True
    post_manually: bool = False
    anonymize_students: bool = False
    moderated_grading: bool = False
    grades_published: bool = True
    group_category_id: int | None = None
    grade_group_students_individually: bool | None = None


class _User(Struct):
    id: int
    sortable_name: str = ""
    login_id: str | None = None
    sis_user_id: str | None = None
    email: str | None = None


class _Group(Struct):
    id: int
    name: str
    group_category_id: int | None
    users: list[_User]


class _Attachment(Struct):
    id: int
    display_name: str = ""
    size: int | None = None
    url: str | None = None


class _Comment(Struct):
    attachments: list[_Attachment] = []


class _Submission(Struct):
    user_id: int
    attempt: int | None = None
    submitted_at: datetime | None = None
    late: bool = False
    attachments: list[_Attachment] = []
    body: str | None = None
    url: str | None = None
    cached_due_date: datetime | UnsetType | None = UNSET
    late_policy_status: str | None = None  # as a teacher has set it in the gradebook
    excused: bool | None = None
    entered_score: float | None = None
    grade_matches_current_submission: bool = True
    points_deducted: float | None = None
    posted_at: datetime | None = None
    submission_history: "list[_Submission]" = []
    submission_comments: list[_Comment] = []

    @property
    def grade(self) -> Grade:
        return "excused" if self.excused else self.entered_score


class _Slot(Struct):
    upload_url: str
    upload_params: dict[str, Any] = {}


class CanvasSite(Site):
    system = Canvas()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # canvasapi has no timeouts or retries, and no public way to be given a session.
        self._api = Requester(self.connection.url, access_token="")
        self._api._session = session
        self._course = f"courses/{self.connection.course}"
        self._assignments: dict[int, _Assignment] = {}

    def tasks(self) -> list[Task]:
        listed = self._list("assignments", _Assignment, override_assignment_dates=False)
        self._assignments = {each.id: each for each in listed}
        return [
            Task(
                each.id,
                each.name,
                each.points_possible,
                each.grading_type or "not_graded",
                anonymous=each.anonymize_students,
                in_groups=bool(each.group_category_id),
                shares_grade=not each.grade_group_students_individually,
            )
            for each in listed
        ]

    def seats(self, task: Task, assignment: str) -> list[Seat]:
        settings, teams = self._assignments[task.id], dict[int, Team]()
        users = self._list("users", _User, enrollment_type=["student"], include=["email"])
        for group in self._list("groups", _Group, include=["users"]) if task.in_groups else ():
            if group.group_category_id == settings.group_category_id:
                team = Team(group.id, group.name, tuple(sorted(user.id for user in group.users)))
                teams |= dict.fromkeys(team.members, team)
        wanted = ["submission_history", "submission_comments"]
        listed = self._list(f"assignments/{task.id}/submissions", _Submission, include=wanted)
        submissions = {each.user_id: each for each in listed}
        return [
            _seat(user, submissions[user.id], teams.get(user.id), settings)
            for user in {user.id: user for user in users}.values()
            if user.id in submissions
        ]

    def policy(self, task: Task, seats: list[Seat]) -> Policy:
        settings, refusal = self._assignments[task.id], ""
        if not settings.published:
            refusal = "is not published. Publish it"
        elif settings.moderated_grading and not settings.grades_published:
            refusal = "is moderated, so Canvas takes no final grade. Release its grades"
        elif not settings.post_manually and not all(seat.visible for seat in seats):
            refusal = (
                "has hidden grades, but posts automatically, so Canvas would show each one that "
                "is sent. Set its Grade Posting Policy to Manually, or post its grades"
            )
        try:
            late = self._call("GET", "late_policy", dict[str, dict[str, Any]])["late_policy"]
            takes_penalty = bool(late.get("late_submission_deduction_enabled"))
        except Declined:  # there is none, or this account may not see it
            takes_penalty = None
        until = "you choose Post Grades in Canvas's gradebook" if settings.post_manually else ""
        return Policy(until, takes_penalty, refusal)

    def fetch(self, file: File) -> bytes:
        if not file.url:
            raise Declined("Canvas gives no address for a file")
        return self.session.transfer("GET", file.url).content

    def send(self, task: Task, seat: Seat, grade: Grade, pages: Files, *, untouched: bool) -> None:
        path, change = f"assignments/{task.id}/submissions/{seat.user}", dict[str, Any]()
        if pages:
            ids = [self._upload(path, name, content) for name, content in pages.items()]
            text = "Your feedback is attached. Download it, and open it in a browser."
            change["comment"] = {"text_comment": text, "file_ids": ids, "group_comment": False}
        now = self._call("GET", path, _Submission)
        handed_in = seat.hand_ins[-1].time if seat.hand_ins else None
        if now.submitted_at != handed_in or (grade is not None and now.grade != seat.grade):
            raise Declined("the work or its grade has just changed in Canvas")
        if grade == "excused":
            change["submission"] = {"excuse": True}
        elif grade is not None:
            change["submission"] = {"posted_grade": format_number(float(grade))}
        self._call("PUT", path, _Submission, **change)

    def name_attempts(self, seat: Seat, attempts: list[Attempt]) -> None:
        name = "".join(filter(str.isalpha, seat.person.last_name + seat.person.first_name)).lower()
        order = 0
        for hand_in, attempt in zip(seat.hand_ins, attempts, strict=True):
            uploads = [file for file in hand_in.files if file.id]
            # A student may hand in an old file again, and that is still the later attempt.
            attempt.order = order = max([order, *(file.id for file in uploads)])
            attempt.stem = f"{name}_{'LATE_' if hand_in.late else ''}{seat.user}"
            names = (f"{file.id}_{file.name}" for file in uploads)
            attempt.upload = min(names, key=feedback_rank, default="")

    def _upload(self, submission: str, name: str, content: bytes) -> int:
        """The file is nobody's until a comment names it, so a second one does no harm."""
        facts = {"name": name, "size": len(content), "content_type": "text/html"}
        slot = self._call("POST", f"{submission}/comments/files", _Slot, **facts)
        reply = self.session.transfer(
            "POST", slot.upload_url, data=slot.upload_params, files={"file": (name, content)}
        )
        if location := reply.headers.get("Location"):
            reply = self.session.transfer("GET", location)
        return self.session.read(reply.content.removeprefix(b"while(1);"), _Attachment).id

    def _list(self, path: str, shape: type[_Shape], **query: Any) -> list[_Shape]:
        def read(_: Requester, item: dict[str, Any]) -> _Shape:
            return self.session.read(item, shape)

        endpoint = f"{self._course}/{path}"
        with self._explained():
            pages = PaginatedList(read, self._api, "GET", endpoint, _kwargs=combine_kwargs(**query))
            return list(pages)

    def _call(self, method: str, path: str, shape: type[_Shape], **fields: Any) -> _Shape:
        with self._explained():
            endpoint = f"{self._course}/{path}"
            reply = self._api.request(method, endpoint, _kwargs=combine_kwargs(**fields))
        return self.session.read(reply.content, shape)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        course = f"course {self.connection.course} of {self.connection.url}"
        try:
            yield
        except ResourceDoesNotExist:
            raise Declined(f"Canvas finds no such thing in {course}: check [lms]") from None
        except CanvasException as error:
            said = self.session.without_token(str(error))
            raise Declined(f"Canvas refuses this account in {course}: {said}") from None
        except json.JSONDecodeError:
            raise self.session.not_understood("it is not JSON") from None


def _seat(user: _User, submission: _Submission, team: Team | None, task: _Assignment) -> Seat:
    keys = {"lms": user.id, "login": user.login_id, "number": user.sis_user_id, "email": user.email}
    # The history has an entry for each change of grade too.
    attempts = {each.attempt or 0: each for each in [*submission.submission_history, submission]}
    comments = submission.submission_comments
    needs_posting = task.post_manually or submission.entered_score is not None
    return Seat(
        user.id,
        Person(
            {kind: str(key or "") for kind, key in keys.items()}, *split_name(user.sortable_name)
        ),
        [
            HandIn(each.submitted_at, _files(each), each.late)
            for _, each in sorted(attempts.items())
            if each.submitted_at
        ],
        team,
        extension=_extension(submission, task.due_at),
        grade=submission.grade,
        outdated=not (submission.grade_matches_current_submission or submission.excused),
        deducted=submission.points_deducted or 0,
        files=[file.display_name for comment in comments for file in comment.attachments],
        visible=bool(submission.posted_at) or not needs_posting,
    )


def _extension(submission: _Submission, usual: datetime | None) -> datetime | None:
    due = submission.cached_due_date
    if submission.late_policy_status in ("none", "extended") or (usual and due is None):
        return NO_DEADLINE
    return due if isinstance(due, datetime) and (not usual or due > usual) else None


def _files(attempt: _Submission) -> tuple[File, ...]:
    if typed := attempt.url or (not attempt.attachments and attempt.body):
        return (File(0, "link.html" if attempt.url else "text.html", len(typed), text=typed),)
    return tuple(
        File(file.id, file.display_name, file.size or 0, file.url or "")
        for file in attempt.attachments
    )
