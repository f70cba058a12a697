"""`staffroom mark`: a Jupyter server that holds the desk and nothing else."""

import logging
import os
import secrets
import socket
from urllib.parse import urlencode

from jupyter_server.serverapp import ServerApp
from tornado import web

from staffroom.course.folder import Course
from staffroom.gradebook import assignments, store
from staffroom.marking.desk.handlers import add_routes
from staffroom.model.errors import StaffroomError
from staffroom.model.progress import Notice, Report

# Jupyter adds addresses of its own, such as /files, whichever services it is asked for.
_ALL_BUT_THE_DESK = r"/(?!$|desk\b|login$|logout$|static/style/).*"


class _DeskServer(ServerApp):
    """Its token opens the desk and the log-in alone, so it can be given to other markers."""

    default_services = ("auth",)  # type: ignore[assignment]

    def load_config_file(self, *_: object, **__: object) -> None:
        """A user's settings for Jupyter might open the port to others, or drop the token."""


def serve(
    course: Course,
    assignment: str | None,
    port: int | None,
    browser: bool,
    no_sandbox: bool,
    report: Report,
) -> None:
    """Until Ctrl-C."""
    with store.connect(course) as db:
        masters = assignments.released(db, [assignment] if assignment else [])
    query = {"a": masters[0].assignment} if len(masters) == 1 else {}
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    if port == 0:  # any that is free, which most versions of Jupyter Server do not report back
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    server = _DeskServer.instance(
        ip="127.0.0.1",
        root_dir=str(course.root),
        default_url=f"/desk?{urlencode(query)}".rstrip("?"),
        open_browser=browser,
        allow_root=True,
        answer_yes=True,
        log_level=logging.ERROR,
        **({} if port is None else {"port": port, "port_retries": 0}),
    )
    server.config.IdentityProvider.token = token
    server.config.Staffroom.no_sandbox = no_sandbox
    try:
        server.initialize(argv=[], find_extensions=False)
        add_routes(server, course)
        refused = (_ALL_BUT_THE_DESK, web.ErrorHandler, {"status_code": 404})
        server.web_app.add_handlers(".*$", [refused])
        address = f"http://127.0.0.1:{server.port}/desk?{urlencode(query | {'token': token})}"
        notice = Notice(f"The marking desk is at\n\n  {address}\n\nCtrl-C stops it.")
        server.io_loop.add_callback(report, notice)
        server.start()
    except SystemExit as stop:
        if stop.code:
            raise StaffroomError("The desk cannot listen there. Try another --port.") from stop
