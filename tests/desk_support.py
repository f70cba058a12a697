"""The marking desk as a marker reaches it: its server, and a page's requests."""

import json
import subprocess
import sys
from contextlib import contextmanager

from support import query

from staffroom.course.folder import Course
from staffroom.marking.desk import actions, pages
from staffroom.marking.desk.desk import Desk
from staffroom.marking.desk.questions import handle
from staffroom.marking.desk.render import Frame
from staffroom.marking.desk.request import Request


class Tab:
    """One marker's page, with a server of its own. It asks as the page's scripts do."""

    def __init__(self, root, name):
        self.desk, self.view, self.visits = Desk(Course(root)), {}, 0
        self.session = {"assignment": "mini", "marker": name, "tab": name, "question": "mini/why"}

    def ask(self, action, **body):
        shown = {key: self.view.get(key) for key in ("place", "seen")}
        asked = Request(self.session | shown | {"visit": str(self.visits)} | body)
        reply = json.loads(json.dumps(actions.act(self.desk, action, asked)))
        if "seen" in reply:
            self.view = reply
            self.visits += 1
        elif action == "save" and "progress" in reply:
            self.view["mark"] = reply["mark"]
            self.view["seen"] = self.view["seen"] | {"mark": reply["mark"]["version"]}
        return reply

    def open(self, student, cell="why", **body):
        return self.ask("show", place=f"mini/{cell}/{handle('mini', student)}", **body)

    def tick(self, *numbers, **body):
        ticks = [self.view["rubric"]["items"][number - 1]["id"] for number in numbers]
        return self.ask("save", mark=ticks, **body)

    def edit(self, items):
        """Save the rubric, agreeing to any move, and look at the answer again."""
        reply = self.ask("rubric", items=items)
        if "agreement" in reply:
            reply = self.ask("rubric", items=items, agreed=reply["agreement"])
        self.ask("show")
        return reply

    def undo(self):
        reply = self.ask("undo")
        if "place" in reply:
            self.ask("show", place=reply["place"])
        return reply

    def page(self, name, **query):
        query = {"a": "mini", "q": "mini/why"} | query
        asked = {key: value for key, value in query.items() if value is not None}
        return pages.page(self.desk, name, asked, Frame("/desk", "nonce", "xsrf", "")).decode()


def scores(root, cell="why"):
    """{student: (manual score, whether it needs a person)}, by nbgrader's own tables."""
    sql = """SELECT s.student_id, manual_score, needs_manual_grade FROM grade g
        JOIN base_cell c ON c.id = g.cell_id JOIN submitted_notebook n ON n.id = g.notebook_id
        JOIN submitted_assignment s ON s.id = n.assignment_id WHERE c.name = ?"""
    return {student: (score, bool(waits)) for student, score, waits in query(root, sql, cell)}


@contextmanager
def desk_server(root):
    """The process of `staffroom mark`, and the address that it printed."""
    command = [sys.executable, "-m", "staffroom", "mark", "mini", "--no-browser", "--port=0"]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server, next(line.strip() for line in server.stderr if "http://" in line)
        finally:
            server.kill()
