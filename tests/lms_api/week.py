"""The week of `lms.week`, handed in to a simulated Canvas."""

from lms.simulated import cli
from lms.week import OUR_PENALTY, settings


def connect(course, url, system="canvas", number=7, more="", side=OUR_PENALTY):
    lms = f'[lms]\nsystem = "{system}"\nurl = "{url}"\ncourse = {number}\n'
    settings(course, lms + more, side)


def pull(course, *options, fails=False):
    return cli(course, "pull", "mini", *options, fails=fails)


def push(course, *options, fails=False):
    return cli(course, "push", "mini", *options, fails=fails)


def writes(canvas):
    return [call for call in canvas.calls if call.method != "GET"]
