import json
import threading
from contextlib import contextmanager
from itertools import islice

import pytest
from websockets.sync.server import serve

from spider.client import BadAnswer, Client, ClientError, Unreachable


@contextmanager
def sockets(*script, **options):
    """A client of a server that, for each connection, refuses with a status or sends one text."""
    steps = iter(script)

    def admit(connection, request):
        connection.step = next(steps, 503)
        return connection.respond(connection.step, "") if isinstance(connection.step, int) else None

    with serve(lambda ws: ws.send(ws.step), "127.0.0.1", 0, process_request=admit) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with Client(f"http://127.0.0.1:{server.socket.getsockname()[1]}", **options) as client:
            yield client


def test_a_stream_goes_on_across_an_outage():
    states = [{"state": 1}, {"state": 2}]
    with sockets(json.dumps(states[0]), 502, 429, json.dumps(states[1])) as client:
        assert list(islice(client.events("/ws/me"), 2)) == states


@pytest.mark.parametrize(
    ("then", "error", "message"),
    [
        (403, ClientError, "refused"),
        (503, Unreachable, "no answer|closed"),
        ("[]", BadAnswer, "JSON"),
    ],
)
def test_a_stream_that_cannot_go_on_says_why(then, error, message):
    with sockets("{}", then, patience=0.3) as client, pytest.raises(error, match=message):
        list(client.events("/ws/me"))
