"""Real sockets to the real ASGI application, served from a thread of the test process.

It shares the tests' database and clock, and runs no Celery: a test calls the tasks it needs.
"""

import json
import socket
import threading
import time

import uvicorn
from django.apps import apps
from websockets.sync.client import connect

from tests.support.service import until


class Live:
    def __init__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config("server.asgi:application", lifespan="off", log_config=None)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        until(lambda: self._server.started)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(10)

    def socket(self, path, caller=None, headers=None, **options):
        return open_socket(
            self.url, path, (caller.headers if caller else {}) | (headers or {}), **options
        )


def open_socket(url, path, headers=None, **options):
    address = url.replace("http", "ws", 1) + path
    return connect(address, additional_headers=headers, proxy=None, max_queue=None, **options)


def hear(connection, wanted=bool, seconds=30):
    """The first message that `wanted` accepts. Each is checked against the schema."""
    deadline = time.monotonic() + seconds
    while True:
        message = json.loads(connection.recv(max(0, deadline - time.monotonic())))
        if apps.ready:  # the checks of an install run outside Django
            from tests.support.api import message_validator

            message_validator(connection.request.path.partition("?")[0]).validate(message)
        if wanted(message):
            return message
