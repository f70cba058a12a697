"""A stand-in for Canvas, written from its API's documentation and its source.

It follows submissions_api_controller.rb, api/v1/submission.rb, and the models of assignments and
submissions. Files are on a second server, as on a hosted Canvas.
"""

import json
import re
from datetime import UTC
from itertools import count
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from lms_api.loopback import Reply, Server

TOKEN = "7~SimulatedTokenThatMustStaySecret"
DUE = "2020-11-05T17:00:00Z"
_NOW = "2020-11-20T00:00:00Z"
_COURSE = "/api/v1/courses/7/"


def utc(clock):
    time = clock.replace(tzinfo=ZoneInfo("America/New_York")).astimezone(UTC)
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


class FileStore(Server):
    def __init__(self, canvas):
        super().__init__()
        self.canvas = canvas

    def answer(self, call):
        if call.method == "GET":
            return Reply(self.canvas.files[int(call.path[1:])][1])
        ((name, content),) = call.files.items()
        confirm = f"{self.canvas.url}/api/v1/files/{self.canvas.keep(name, content)}/create_success"
        return Reply(status=self.canvas.upload_status, headers={"Location": confirm})


class SimulatedCanvas(Server):
    def __init__(self, pupils):
        super().__init__()
        self.store, self.files, self._ids = FileStore(self), {}, count(5001)
        self.token, self.page_size, self.upload_status = TOKEN, 100, 303
        self.groups, self.late_percent, self.users, self.submissions = {}, 0, {}, {}
        self.assignment = {
            **{"id": 8, "name": "Lab: Mini", "grading_type": "points", "points_possible": 10.0},
            **{"due_at": DUE, "published": True, "post_manually": False},
            **{"group_category_id": None, "grade_group_students_individually": False},
        }
        for pupil in pupils:
            self.enrol(pupil)
        self.submissions[999] = self._unsubmitted(999)  # the test student's, who is no user

    def close(self):
        self.store.close()
        super().close()

    # What people do

    def enrol(self, pupil):
        self.users[pupil.number] = {
            **{"id": pupil.number, "sortable_name": f"{pupil.last}, {pupil.first}"},
            **{"login_id": pupil.login, "sis_user_id": f"00{pupil.number}9"},
        }
        self.submissions[pupil.number] = self._unsubmitted(pupil.number)

    def hand_in(self, pupil, files, clock):
        ids = [
            self.keep(name, content if isinstance(content, bytes) else json.dumps(content).encode())
            for name, content in files.items()
        ]
        for user in self._group_of(pupil.number):
            self.submissions[user]["attempts"].append((utc(clock), ids))
            is_ungraded = self.submissions[user]["entered_score"] is None
            self.submissions[user]["grade_matches_current_submission"] = is_ungraded

    def grade(self, user, score):
        submission = self.submissions[user]
        submission.update(entered_score=score, excused=False, grade_matches_current_submission=True)
        self._post(submission)

    def form_groups(self, **groups):
        self.assignment["group_category_id"] = 3
        self.groups = {name: [p.number for p in pupils] for name, pupils in groups.items()}

    def keep(self, name, content):
        self.files[number := next(self._ids)] = name, content
        return number

    def score_of(self, pupil):
        submission = self.submissions[pupil.number]
        return "EX" if submission["excused"] else submission["entered_score"]

    def pages_of(self, pupil):
        comments = self.submissions[pupil.number]["comments"]
        return [self.files[number][1].decode() for ids in comments for number in ids]

    # The API

    def answer(self, call):
        if download := re.fullmatch(r"/files/(\d+)/download", call.path):
            if int(download[1]) not in self.files:
                return Reply(status=404)
            return Reply(status=302, headers={"Location": f"{self.store.url}/{download[1]}"})
        if call.headers.get("Authorization") != f"Bearer {self.token}":
            error = {"errors": [{"message": "Expired access token."}]}
            return Reply(error, 401, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'})
        if uploaded := re.fullmatch(r"/api/v1/files/(\d+)/create_success", call.path):
            return Reply(self._attachment(int(uploaded[1])))
        match call.method, call.path.removeprefix(_COURSE).split("/"):
            case "GET", ["assignments"]:
                quiz = {"id": 7, "name": "Quiz", "grading_type": "points", "points_possible": 5}
                return self._page(call, [quiz, self.assignment])
            case "GET", ["users"]:
                return self._page(call, list(self.users.values()))
            case "GET", ["groups"]:
                return self._page(call, self._all_groups())
            case "GET", ["late_policy"] if self.late_percent:
                return Reply({"late_policy": {"late_submission_deduction_enabled": True}})
            case "GET", ["assignments", _, "submissions"]:
                return self._page(call, sorted(self.submissions), lambda u: self._json(u, call))
            case "GET", ["assignments", "8", "submissions", user]:
                return Reply(self._json(int(user), call))
            case "PUT", ["assignments", "8", "submissions", user]:
                return self._update(int(user), call)
            case "POST", ["assignments", "8", "submissions", _, "comments", "files"]:
                return Reply({"upload_url": f"{self.store.url}/", "upload_params": {"key": "k"}})
        return Reply({"errors": [{"message": "The specified resource does not exist."}]}, 404)

    def _page(self, call, items, shown=lambda item: item):
        size, page = min(int(call["per_page"] or 10), self.page_size), int(call["page"] or 1)
        pages = {"current": page} | ({"next": page + 1} if page * size < len(items) else {})
        links = [
            f'<{self.url}{call.path}?{urlencode(call.fields | {"page": n}, True)}>; rel="{rel}"'
            for rel, n in pages.items()
        ]
        chosen = items[(page - 1) * size : page * size]
        return Reply(list(map(shown, chosen)), headers={"Link": ",".join(links)})

    def _all_groups(self):
        everyone = {"id": 1, "name": "Study hall", "group_category_id": 2}
        return [
            *(
                {"id": 40 + n, "name": name, "group_category_id": 3}
                | {"users": [{"id": user} for user in users]}
                for n, (name, users) in enumerate(self.groups.items())
            ),
            everyone | {"users": [{"id": user} for user in self.users]},
        ]

    def _group_of(self, user):
        return next((users for users in self.groups.values() if user in users), [user])

    def _unsubmitted(self, user):
        facts = {"user_id": user, "cached_due_date": DUE, "excused": None, "posted_at": None}
        return facts | {"entered_score": None, "attempts": [], "comments": []}

    def _attachment(self, number):
        name, content = self.files.get(number, ("lost.ipynb", b"?"))
        url = f"{self.url}/files/{number}/download?verifier={next(self._ids)}"
        return {"id": number, "display_name": name, "size": len(content), "url": url}

    def _json(self, user, call):
        facts, wanted = dict(self.submissions[user]), call.fields.get("include[]", [])
        attempts, comments = facts.pop("attempts"), facts.pop("comments")
        due = (not facts.get("late_policy_status") and facts["cached_due_date"]) or "9999"
        history = [
            facts
            | {"attempt": n, "submitted_at": time, "late": time > due}
            | {"attachments": list(map(self._attachment, ids))}
            for n, (time, ids) in enumerate(attempts, 1)
        ] or [facts | {"attempt": None, "submitted_at": None, "late": False}]
        shown = dict(history[-1])
        if shown["late"] and self.late_percent and shown["entered_score"]:
            shown["points_deducted"] = self.late_percent / 10
        shown["score"] = shown["entered_score"] and (
            shown["entered_score"] - shown.get("points_deducted", 0)
        )
        if "submission_history" in wanted:
            shown["submission_history"] = history
        if "submission_comments" in wanted:
            listed = [{"attachments": list(map(self._attachment, ids))} for ids in comments]
            shown["submission_comments"] = listed
        return shown

    def _update(self, user, call):
        if call["submission[excuse]"] == "true":
            self.submissions[user].update(excused=True, entered_score=None)
            self._post(self.submissions[user])
        elif grade := call["submission[posted_grade]"]:
            alone = self.assignment["grade_group_students_individually"]
            for member in [user] if alone else self._group_of(user):
                if member == user or not self.submissions[member]["excused"]:
                    self.grade(member, float(grade))
        if call["comment[text_comment]"]:
            ids = list(map(int, call.fields["comment[file_ids][]"]))
            to_all = call["comment[group_comment]"] == "true"
            for member in self._group_of(user) if to_all else [user]:
                self.submissions[member]["comments"].append(ids)
                self._post(self.submissions[member])
        return Reply(self._json(user, call))

    def _post(self, submission):
        if not self.assignment["post_manually"]:
            submission["posted_at"] = _NOW
