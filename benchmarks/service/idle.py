"""What the service uses with nobody playing, and how soon a deadline is then acted on.

    python -m benchmarks.service.idle [--seconds 60]

It starts `spider-server serve`, and waits until the pool is stocked and the dailies are rated.
"""

import argparse
import json
import time
from contextlib import ExitStack
from datetime import datetime

from websockets.sync.client import ClientConnection, connect

from benchmarks.service.servers import (
    cpu_seconds,
    service,
    socket_url,
    wait_for,
    wait_until_idle,
)
from benchmarks.service.wire import Wire

DEADLINES = 5
SOCKETS = 300
MOST_SECONDS = 600


def percent_of_a_core(pids: list[int], seconds: int) -> float:
    before = cpu_seconds(pids)
    time.sleep(seconds)
    return 100 * (cpu_seconds(pids) - before) / seconds


def as_guest(url: str) -> Wire:
    wire = Wire(url, "127.0.0.1", {})
    wire.call("POST", "guests")
    wire.headers = {"Authorization": f"Bearer {wire.answer['token']}"}
    return wire


def open_game(url: str) -> ClientConnection:
    """As a browser's, it sends no pings of its own."""
    wire = as_guest(url)
    wire.call("POST", "games", {"suits": 1, "number": 1})
    address = socket_url(url, f"/ws/games/{wire.answer['id']}")
    return connect(address, additional_headers=wire.headers, proxy=None, ping_interval=None)


def seconds_late(url: str) -> float:
    """From a game's deadline to the push that says that it has expired."""
    wire = as_guest(url)
    wire.call("POST", "challenges", {"mode": "async", "suits": 1, "number": 1, "time_limit": 5})
    wire.call("POST", f"challenges/{wire.answer['id']}/play")
    game = wire.answer
    address = socket_url(url, f"/ws/games/{game['id']}")
    with connect(address, additional_headers=wire.headers, proxy=None) as socket:
        while json.loads(socket.recv(30))["game"]["status"] != "expired":
            pass
    return time.time() - datetime.fromisoformat(game["deadline"]).timestamp()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    if not 1 <= seconds <= MOST_SECONDS:
        parser.error(f"--seconds must be 1 to {MOST_SECONDS}")
    with service() as (url, pids):
        wait_for(f"{url}/readyz")
        wait_until_idle()
        print(f"At rest: {percent_of_a_core(pids, seconds):.2f}% of a core")
        with ExitStack() as sockets:
            for _ in range(SOCKETS):
                sockets.enter_context(open_game(url))
            time.sleep(2)
            print(f"With {SOCKETS} idle games' sockets: {percent_of_a_core(pids, seconds):.2f}%")
        latest = max(seconds_late(url) for _ in range(DEADLINES))
        print(f"The latest of {DEADLINES} expiries was pushed {latest:.1f} s after its deadline")


if __name__ == "__main__":
    main()
