"""A server on loopback that speaks the chat API from a script."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: object = ""  # a text is sent as it is, and anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


SILENCE = "sends nothing"
DRIP = "sends spaces for ever"
HANG_UP = "closes the connection"


def completion(content, finish_reason="stop", **message):
    """A success that cost 100 tokens in and 10 out."""
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})


def error(status, message="no"):
    return Response({"error": {"message": message}}, status)


class MockServer:
    """Use as `with MockServer(script) as mock`, and ask `mock.url`.

    The script is a list of replies whose last repeats, or a function from a request's body to a
    reply. A reply is a dict (the model's answer), a `Response`, `SILENCE`, `DRIP` or `HANG_UP`.
    """

    def __init__(self, script):
        self.script = script
        self.requests, self.headers, self.paths = [], [], []  # header names are in lower case
        self.closing, self._lock = threading.Event(), threading.Lock()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def reply_to(self, path, headers, body):
        with self._lock:
            self.paths.append(path)
            self.headers.append({name.lower(): value for name, value in headers.items()})
            self.requests.append(body)
            count = len(self.requests)
        reply = self.script(body) if callable(self.script) else self.script[:count][-1]
        return completion(json.dumps(reply)) if isinstance(reply, dict) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server.mock
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = mock.reply_to(self.path, self.headers, body)
        with suppress(ConnectionError):  # the client may have given up
            if reply == SILENCE:
                mock.closing.wait()
            elif reply == DRIP:
                self._begin(200, {})
                while not mock.closing.wait(0.02):
                    self.wfile.write(b" ")
            elif reply != HANG_UP:
                text = reply.body if isinstance(reply.body, str) else json.dumps(reply.body)
                self._begin(reply.status, {"Content-Length": len(text.encode()), **reply.headers})
                self.wfile.write(text.encode())

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        """Tests read the program's stderr, so the server keeps out of it."""
