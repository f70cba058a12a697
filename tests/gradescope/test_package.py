"""The autograder zip's contents."""

import io
import shutil
import zipfile
from pathlib import Path

from support import released_rules

from staffroom.course.folder import Course
from staffroom.gradescope import package


def test_scripts_from_a_checkout_on_windows_get_the_line_ends_of_linux(course, monkeypatch):
    here = Path(package.__file__).parent
    checkout = shutil.copytree(here, course / "checkout")
    for script in package.SCRIPTS:
        (checkout / script).write_text((here / script).read_text(), newline="\r\n")
    monkeypatch.setattr(package, "__file__", str(checkout / "package.py"))
    content = package.autograder_zip(Course(course), released_rules(course))
    for script in package.SCRIPTS:
        assert zipfile.ZipFile(io.BytesIO(content)).read(script) == (here / script).read_bytes()
