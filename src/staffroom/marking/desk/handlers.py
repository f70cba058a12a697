"""The desk's addresses in a Jupyter server, which checks the token and the origin."""

import asyncio
import json
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote

from jupyter_server.auth import IdentityProvider, authorized
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.utils import url_path_join
from tornado import web

from staffroom.course.folder import Course
from staffroom.model.errors import StaffroomError

if TYPE_CHECKING:
    from staffroom.marking.desk.desk import Desk
    from staffroom.marking.desk.opening import Opened

T = TypeVar("T")

MAX_REQUEST_BYTES = 2**20
_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; frame-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'self'"
)
_SCRIPTS = Path(__file__).with_name("scripts")


class _Worker:
    """Does the desk's work in one thread, so that a locked gradebook never stalls the server."""

    def __init__(self, find_course: Callable[[], Course]) -> None:
        self._find_course, self._thread = find_course, ThreadPoolExecutor(1, "desk")
        self._reading = False

    @cached_property
    def desk(self) -> "Desk":
        from staffroom.marking.desk.desk import Desk

        return Desk(self._find_course())

    async def run(self, work: Callable[["Desk"], T]) -> T:
        done = await asyncio.wrap_future(self._thread.submit(lambda: work(self.desk)))
        if not self._reading:
            self._reading = True
            self._reader = asyncio.create_task(self._read_on())
        return done

    async def _read_on(self) -> None:
        try:
            while await asyncio.wrap_future(self._thread.submit(self.desk.read_a_slice)):
                pass
        finally:
            self._reading = False


class _Base(JupyterHandler):
    auth_resource = "contents"  # whoever may read or write the course's files

    def initialize(self, worker: _Worker) -> None:
        self.worker = worker

    @property
    def account(self) -> str:
        """The user's name under JupyterHub. Jupyter's own log-in knows nobody by name."""
        anonymous = type(self.identity_provider).__module__ == IdentityProvider.__module__
        return "" if anonymous else str(self.current_user.username)


class _Page(_Base):
    @web.authenticated
    @authorized
    async def get(self, name: str) -> None:
        from staffroom.marking.desk import opening, pages
        from staffroom.marking.desk.render import Frame

        query = {key: self.get_query_argument(key) for key in self.request.query_arguments}
        nonce = secrets.token_urlsafe(16)
        frame = Frame(
            url_path_join(self.base_url, "desk"), nonce, self.xsrf_token.decode(), self.account
        )
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", _POLICY.format(nonce=nonce))
        try:
            if name == "file":
                opened = await self.worker.run(lambda desk: opening.open_file(desk, query, frame))
                self._describe(opened)
                content = opened.content
            else:
                content = await self.worker.run(lambda desk: pages.page(desk, name, query, frame))
        except (StaffroomError, OSError) as error:
            self.set_status(400)
            content = pages.refusal(str(error), frame)
        await self.finish(content)

    def _describe(self, opened: "Opened") -> None:
        how, name = "attachment" if opened.download else "inline", opened.name
        self.set_header("Content-Type", opened.media_type)
        self.set_header("Content-Disposition", f"{how}; filename*=utf-8''{quote(name, safe='')}")


class _Action(_Base, APIHandler):
    @web.authenticated
    @authorized
    async def post(self, name: str) -> None:
        from staffroom.marking.desk import actions, slow
        from staffroom.marking.desk.request import Request

        try:
            if len(self.request.body) > MAX_REQUEST_BYTES:
                raise StaffroomError("That is over 1 MB of text. Shorten it.")
            asked = Request(self.get_json_body(), self.account)
            if name in ("regrade", "by_hand"):
                student = await self.worker.run(lambda desk: slow.student_of(desk, asked))
                work = (self.worker.desk.course, asked.assignment, student)
                if name == "regrade":
                    no_sandbox = bool(self.settings["config"].Staffroom.get("no_sandbox"))
                    reply = await asyncio.to_thread(slow.regrade, *work, no_sandbox)
                else:
                    reply = await asyncio.to_thread(slow.mark_by_hand, *work)
            else:
                reply = await self.worker.run(lambda desk: actions.act(desk, name, asked))
        except (StaffroomError, OSError) as error:
            reply = {"error": str(error)}
        self.set_status(409 if "conflict" in reply else 400 if "error" in reply else 200)
        await self.finish(json.dumps(reply))


class _Script(web.RequestHandler):
    """The pages' own modules. Windows may guess another type, which browsers would refuse."""

    @allow_unauthenticated
    def get(self, name: str) -> None:
        if not (script := _SCRIPTS / name).is_file():
            raise web.HTTPError(404)
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(script.read_bytes())


def _course_of(server: Any) -> Course:
    """The one that it serves, as a hub starts it elsewhere; or else the one that it started in."""
    return Course.here(Path(server.root_dir))


def add_routes(server: Any, course: Course | None = None) -> None:
    def find_course() -> Course:
        return course or _course_of(server)

    # An overview of a large class takes seconds, for which no marker's key should wait.
    marking, reading = {"worker": _Worker(find_course)}, {"worker": _Worker(find_course)}
    base = url_path_join(server.base_url, "desk")
    routes = [
        (f"{base}/?(|review|blanks|held|file)", _Page, reading),
        (f"{base}/(mark)", _Page, marking),
        (rf"{base}/api/(\w+)", _Action, marking),
        (rf"{base}/scripts/(\w+\.js)", _Script),
    ]
    server.web_app.add_handlers(".*$", routes)
