"""Connections that say nothing, or too little, to a real server."""

import json
import resource
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest

from server.core.limits import MAX_HEAD_BYTES
from server.hosting.connections import raise_file_limit
from tests.browser.programs import program
from tests.support.live import hear, open_socket
from tests.support.service import Service

HEAD = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /api/v1/verify HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\n{"


def wire_to(service):
    return socket.create_connection(("127.0.0.1", service.port), timeout=90)


def heard_until_closed(service, first, then=b""):
    """Sends `first`, and then `then` every second."""
    heard, closed = b"", threading.Event()

    def trickle():
        with suppress(OSError):
            while then and not closed.wait(1):
                wire.sendall(then)

    with wire_to(service) as wire, suppress(ConnectionResetError):
        wire.sendall(first)
        threading.Thread(target=trickle, daemon=True).start()
        try:
            while data := wire.recv(65536):
                heard += data
        finally:
            closed.set()
    return heard


def test_every_kind_of_dawdler_is_closed_and_a_quiet_websocket_is_not(service):
    dawdlers = {
        "silent": (b"",),
        "half a head": (HEAD,),
        "a trickled head": (HEAD + b"X-Slow: ", b"a"),
        "idle after a request": (HEAD + b"\r\n",),
        "blank lines after a request": (HEAD + b"\r\n", b"\r\n"),
        "a stalled body": (POST,),
        "a trickled body": (POST, b" "),
    }
    with open_socket(service.url, "/ws/daily/today/1") as board, ThreadPoolExecutor(9) as threads:
        hear(board)
        waits = {n: threads.submit(heard_until_closed, service, *it) for n, it in dawdlers.items()}
        heard = {name: wait.result() for name, wait in waits.items()}
        assert board.ping().wait(30)
    statuses = [answer[9:12] for answer in heard.values()]
    assert statuses == [b"", b"", b"", b"200", b"200", b"408", b"408"]
    assert (
        json.loads(heard["a stalled body"].partition(b"\r\n\r\n")[2])["error"]["code"] == "timeout"
    )


def test_an_endless_head_is_refused(service):
    assert heard_until_closed(service, HEAD + b"X: " + b"a" * MAX_HEAD_BYTES)[9:12] == b"431"


@pytest.mark.parametrize("hard", [1024, 4096])
def test_more_silent_connections_than_the_usual_limit_of_files(tmp_path, hard):
    assert raise_file_limit() >= 4096, "the tests need more open files than this machine allows"
    service = Service(tmp_path)
    service.wrapper = [program("prlimit"), f"--nofile=1024:{hard}"]
    with service, ExitStack() as silent:
        assert resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE) == (hard, hard)
        for _ in range(12):
            for _ in range(100):
                silent.enter_context(wire_to(service))
            answer = httpx.post(f"{service.url}/api/v1/guests", trust_env=False, timeout=20)
            assert answer.status_code == 201
