"""A receiver of webhooks and chat posts, on loopback."""

import base64
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

SECRET = "whsec_" + base64.b64encode(b"a key that only the tests use.").decode()


class Post(NamedTuple):
    headers: dict
    body: bytes


class Receiver(ThreadingHTTPServer):
    """It gives each of `answers` once, and then 204. One may be "hang up", "dribble",
    "hold" (until `released` is set), or a status with its `Retry-After`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posts, self.answers, self.released = [], [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        self.server.posts.append(Post(dict(self.headers), body))
        if answer == "hold":
            self.server.released.wait()
            answer = 204
        if answer == "dribble":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\n")
                while True:
                    self.wfile.write(b"More: soon\r\n")
                    time.sleep(0.05)
        elif answer != "hang up":
            status, wait = answer if isinstance(answer, tuple) else (answer, None)
            self.send_response(status)
            if wait:
                self.send_header("Retry-After", wait)
            self.send_header("Location", f"{self.server.url}/elsewhere")
            self.end_headers()

    def log_message(self, *args):
        pass
