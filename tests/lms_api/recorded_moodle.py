"""Replays what a real Moodle 4.4dev answered, and holds each call to the one that it was sent.

`moodle_replies.json` has each test's calls in order, and each distinct reply once. The class is
simulated. The site's address is `SITE`; tokens and the content of files are left out.
"""

import json
import re
from pathlib import Path

from lms_api.loopback import Reply, Server
from lms_api.simulated_canvas import TOKEN

RECORDING = Path(__file__).with_name("moodle_replies.json")
_NOT_RECORDED = ("wstoken", "token", "moodlewsrestformat")
OTHER_FILE = b"By hand."


def described(call):
    fields = [f"{k}={call[k]}" for k in call.fields if k not in _NOT_RECORDED]
    fields = [field for field in fields if not field.startswith("moodlewssetting")]
    return " ".join([call.path.removeprefix("/webservice/"), *fields, *call.files])


class RecordedMoodle(Server):
    def __init__(self, test, notebook):
        super().__init__()
        recording = json.loads(RECORDING.read_text("utf-8"))
        self.left = [(call, recording["replies"][n]) for call, n in recording["calls"][test]]
        self.notebook, self.surprises = notebook, []
        self.course = int(re.search(r"courseids\[0]=(\d+)", self.left[0][0])[1])

    def meanwhile(self, event):
        """What somebody did in Moodle at this point of the recording."""

    def answer(self, call):
        expected, reply = self.left.pop(0) if self.left else ("nothing", None)
        if described(call) != expected or TOKEN not in (call["wstoken"], call["token"]):
            self.surprises.append(f"{described(call)}, not {expected}")
            return Reply(status=400)
        if "pluginfile.php" in call.path:
            return Reply(self.notebook if call.path.endswith(".ipynb") else OTHER_FILE)
        text = json.dumps(reply).replace("SITE", self.url)
        return Reply(json.loads(text.replace('"NOTEBOOK_SIZE"', str(len(self.notebook)))))
