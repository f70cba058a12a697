"""Moodle's calls, each with its arguments. The token goes in the body, which no log keeps."""

import json
from typing import Any, TypeVar

from staffroom.lms_api import moodle_replies as replies
from staffroom.lms_api.session import Declined, Session
from staffroom.model.digests import Files
from staffroom.model.errors import StaffroomError

_Shape = TypeVar("_Shape")
_NO_ACCESS = "1"  # a warning's code
_BATCH = 50  # calls, which take Moodle about 3 s for a class of 1,000
_NO_GRADER = "Moodle does not let this account grade. Use a teacher's token."
_FILTERED = (
    "Moodle hides the due dates of students whom this account's filters leave out. Open the "
    "assignment's submissions in Moodle, clear the filters and initials, and run this again."
)
_AS_TYPED = {"moodlewssettingraw": "true", "moodlewssettingfileurl": "false"}


class MoodleCalls:
    def __init__(self, session: Session) -> None:
        self._session, self._connection = session, session.connection

    def assignments(self) -> list[replies.Assignment]:
        asked = {"courseids[0]": self._connection.course, "includenotenrolledcourses": 1}
        courses = self._call("mod_assign_get_assignments", replies.Listing, asked).courses
        if not courses:
            raise StaffroomError(
                f"Moodle shows this account no course {self._connection.course}. Check `course` "
                "under [lms], and that the token is a teacher's."
            )
        return courses[0].assignments

    def participants(self, task: int) -> list[replies.User]:
        asked = {"assignid": task, "groupid": 0, "filter": "", "includeenrolments": 0}
        return self._call("mod_assign_list_participants", list[replies.User], asked)

    def enrolled(self) -> list[replies.User]:
        asked = {"courseid": self._connection.course}
        return self._call("core_enrol_get_enrolled_users", list[replies.User], asked)

    def listed(self, what: str, task: int) -> replies.Listed:
        """A listing that is denied comes back empty, which must not pass for no work or grades."""
        reply = self._call(f"mod_assign_get_{what}", replies.Listing, {"assignmentids[0]": task})
        if any(each.warningcode == _NO_ACCESS for each in reply.warnings):
            raise StaffroomError(_NO_GRADER)
        return reply.assignments[0] if reply.assignments else replies.Listed()

    def has_grading_form(self, module: int) -> bool:
        """Such as a rubric. Moodle tells only those who may edit the assignment."""
        reply = self._call("core_course_get_course_module", replies.ModuleReply, {"cmid": module})
        return any(area.get("method") for area in reply.cm.advancedgrading)

    def participant_numbers(self, task: int) -> dict[int, int]:
        """By user. Moodle tells only those who may reveal identities, as editing teachers may."""
        asked = {"assignmentids[0]": task}
        reply = self._call("mod_assign_get_user_mappings", replies.Listing, asked)
        return {each.userid: each.id for listed in reply.assignments for each in listed.mappings}

    def due_dates(self, task: int, users: list[int]) -> list[int]:
        """With any override. No call lists those, so the calls for single users are batched."""
        dates = []
        for start in range(0, len(users), _BATCH):
            asked = {}
            for n, user in enumerate(users[start : start + _BATCH]):
                asked[f"requests[{n}][function]"] = "mod_assign_get_participant"
                asked[f"requests[{n}][arguments]"] = json.dumps({"assignid": task, "userid": user})
            batch = self._call("tool_mobile_call_external_functions", replies.Batch, asked)
            for answer in batch.responses:
                content = (answer.exception or answer.data).encode()
                dates.append(self._read(content, replies.Participant).duedate)
        return dates

    def status(self, task: int, user: int) -> replies.Status:
        asked = {"assignid": task, "userid": user}
        return self._call("mod_assign_get_submission_status", replies.Status, asked)

    def grade_item(self, task: int, user: int) -> replies.GradeItem:
        asked = {"courseid": self._connection.course, "userid": user}
        report = self._call("gradereport_user_get_grade_items", replies.GradeReport, asked)
        items = (item for each in report.usergrades for item in each.gradeitems)
        own = (item for item in items if (item.itemmodule, item.iteminstance) == ("assign", task))
        return next(own, replies.GradeItem(gradeishidden=True))

    def save_grade(
        self, task: int, user: int, grade: str, state: str, feedback: dict[str, Any]
    ) -> None:
        fields = {"assignmentid": task, "userid": user, "grade": grade, "workflowstate": state}
        fields |= {"attemptnumber": -1, "addattempt": 0, "applytoall": 0}
        self._call("mod_assign_save_grade", object, fields | feedback, repeatable=False)

    def download(self, url: str, size: int) -> bytes:
        reply = self._session.transfer("POST", url, data={"token": self._connection.token})
        if len(reply.content) != size and "json" in reply.headers.get("Content-Type", ""):
            self._read(reply.content, object)  # it may say why
        if len(reply.content) != size:
            raise Declined("Moodle gives another file than it listed")
        return reply.content

    def upload(self, files: Files) -> int:
        """Into a draft area that only this account sees. Returns the area's number."""
        area = 0
        for path, content in files.items():
            folder, _, name = path.rpartition("/")
            reply = self._session.request(
                "POST",
                f"{self._connection.url}/webservice/upload.php",
                repeatable=not area,
                data={"token": self._connection.token, "itemid": area, "filepath": f"{folder}/"},
                files={"file": (name, content)},
            )
            (stored,) = self._read(reply.content, list[dict[str, Any]])
            if "error" in stored:
                said = self._session.without_token(str(stored["error"]))
                raise Declined(f"Moodle refuses `{name}`: {said}")
            area = self._session.read(stored, replies.Upload).itemid
        return area

    def _call(
        self, function: str, shape: type[_Shape], fields: dict[str, Any], repeatable: bool = True
    ) -> _Shape:
        call = {"wsfunction": function, "moodlewsrestformat": "json"} | _AS_TYPED
        reply = self._session.request(
            "POST",
            f"{self._connection.url}/webservice/rest/server.php",
            repeatable=repeatable,
            data=call | fields | {"wstoken": self._connection.token},
        )
        return self._read(reply.content, shape)

    def _read(self, content: bytes, shape: type[_Shape]) -> _Shape:
        """Moodle's errors come with status 200."""
        parsed = self._session.read(content, object)
        if not (isinstance(parsed, dict) and "errorcode" in parsed):
            return self._session.read(parsed, shape)
        said = self._session.without_token(str(parsed.get("message") or parsed.get("error")))
        if parsed["errorcode"] == "invalidtoken":
            raise self._session.bad_token()
        if parsed["errorcode"] == "userisfilteredout":
            raise StaffroomError(_FILTERED)
        if parsed["errorcode"] in ("nopermission", "nopermissions"):
            raise Declined(f"Moodle says: {said}. Check that the token is a teacher's.")
        if parsed["errorcode"] in ("accessexception", "sitemaintenance"):
            raise StaffroomError(
                f"Moodle says: {said}. The token may have expired or lack a function, or the site "
                "may be closed. Nothing is lost: mend that, and run this again."
            )
        raise Declined(f"Moodle says: {said}")
