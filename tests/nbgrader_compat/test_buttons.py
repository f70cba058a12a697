"""What Formgrader's buttons and date fields do, through the API that its handlers call."""

import json

from support import hand_in, run

PROGRAM = """
import json
from nbgrader.apps import NbGraderAPI
from nbgrader.apps.baseapp import NbGrader

app = NbGrader()
app.load_config_file()
api, dues = NbGraderAPI(config=app.config), []
def save(text):
    with api.gradebook as gradebook:
        dues.append(str(gradebook.update_or_create_assignment("mini", duedate=text).duedate))
for text in ("2026-07-01 12:00:00 -0500", "2026-07-01 12:00:00 CDT", "July 1 2026 12pm CDT"):
    save(text)
form = api.get_assignment("mini")
save(form["duedate_notimezone"] + " " + form["duedate_timezone"])
print(json.dumps([dues, api.autograde("mini", "held")]))
"""


def test_a_due_date_is_the_instant_meant_and_held_work_is_no_success(course):
    with (course / "nbgrader_config.py").open("a") as file:
        file.write("c.Exchange.timezone = c.NbGraderAPI.timezone = 'America/Chicago'\n")
    hand_in(course, "held").write_text("<html>my work</html>")
    (course / "press.py").write_text(PROGRAM)
    output = run(course, "press")
    dues, pressed = json.loads(next(x for x in output.splitlines() if x.startswith("[[")))
    assert dues == ["2026-07-01 17:00:00"] * 4
    assert not pressed["success"]
    assert "held's mini is held" in pressed["log"]


def test_a_setting_on_the_command_line_is_not_passed_over(course):
    option = "--CourseDirectory.ignore=*.key"
    output = run(course, "nbgrader", "generate_assignment", "mini", "--force", option, fails=True)
    assert "reads CourseDirectory.ignore only from" in output
