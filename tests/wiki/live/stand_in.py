"""A server on loopback that fails as told. It answers its other requests from a function."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import requests


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    body: bytes

    @property
    def parameters(self):
        return dict(parse_qsl(self.body.decode() or urlsplit(self.path).query))


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None
    has_length: bool = True


def api_error(code, **headers):
    return Reply(json.dumps({"error": {"code": code, "info": "..."}}).encode(), headers=headers)


def forwarding_to(address):
    def answer(request):
        with requests.Session() as session:
            session.trust_env = False
            reply = session.post(f"{address}/api.php", data=request.parameters, timeout=60)
        waiting = {name: value for name, value in reply.headers.items() if name == "Retry-After"}
        return Reply(reply.content, reply.status_code, waiting)

    return answer


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, dict(self.headers), body)
        self.server.requests.append(request)
        reply = self.server.fault(request) or self.server.answer(request)
        with suppress(ConnectionError):  # the client has given up
            self.send_response(reply.status)
            for name, value in (
                reply.headers | ({"Content-Length": len(reply.body)} if reply.has_length else {})
            ).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(reply.body[: reply.cut_at])

    do_GET = do_POST = do_HEAD = respond  # noqa: N815

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in(answer):
    """A server with `address`, the list `requests`, and `fault`: set it to a function that gives a Reply or None."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.address, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.answer, server.fault = answer, lambda request: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
