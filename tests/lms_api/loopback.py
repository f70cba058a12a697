"""A small web server on loopback, for the simulated sites."""

import json
import threading
from dataclasses import dataclass, field
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

HANG_UP = None  # in place of a reply


@dataclass
class Call:
    method: str
    path: str
    headers: dict
    fields: dict  # of the query and the form, each a list
    files: dict  # by name
    raw: bytes  # all that was sent

    def __getitem__(self, name):
        return self.fields.get(name, [None])[-1]


@dataclass
class Reply:
    body: object = b""  # bytes, or what is sent as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server:
    """`answer` gives the reply to a call. A test may put `meddle(call, answer)` in between."""

    def __init__(self):
        self.calls, self.meddle = [], None
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, call):
        return Reply(status=404)

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        server, call = self.server.owner, self._read()
        server.calls.append(call)
        reply = server.meddle(call, server.answer) if server.meddle else server.answer(call)
        if reply is HANG_UP:
            return
        is_json = not isinstance(reply.body, bytes)
        body = json.dumps(reply.body).encode() if is_json else reply.body
        headers = {"Content-Type": "application/json"} if is_json else {}
        self.send_response(reply.status)
        for name, value in (headers | {"Content-Length": len(body)} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = _handle

    def _read(self):
        url, kind = urlsplit(self.path), self.headers.get("Content-Type", "")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fields, files = parse_qs(url.query), {}
        if kind.startswith("multipart/"):
            form = BytesParser().parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            for part in form.get_payload():
                content = part.get_payload(decode=True)
                if part.get_filename():
                    files[part.get_filename()] = content
                else:
                    name = part.get_param("name", header="content-disposition")
                    fields[name] = [content.decode()]
        else:
            fields |= parse_qs(body.decode(), keep_blank_values=True)
        raw = f"{self.path}\n{self.headers}".encode() + body
        return Call(self.command, url.path, dict(self.headers), fields, files, raw)

    def log_message(self, *_):
        pass
