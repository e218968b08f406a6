"""What the service uses with nobody playing, and how soon a deadline is then acted on.

    python -m benchmarks.service.idle [--seconds 60]

It starts `spider-server serve`, and waits until the pool is stocked and the dailies are rated.
"""

import argparse
import json
import time
from datetime import datetime

import psutil
from websockets.sync.client import connect

from benchmarks.service.servers import (
    scratch_database,
    server,
    socket_url,
    wait_for,
    wait_until_idle,
)
from benchmarks.service.wire import Wire

DEADLINES = 5
MOST_SECONDS = 600


def seconds_late(url: str) -> float:
    """From a game's deadline to the push that says that it has expired."""
    wire = Wire(url, "127.0.0.1", {})
    wire.call("POST", "guests")
    wire.headers = {"Authorization": f"Bearer {wire.answer['token']}"}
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
    with scratch_database(), server("server", "serve") as (url, pid):
        wait_for(f"{url}/readyz")
        wait_until_idle()
        print(f"At rest: {psutil.Process(pid).cpu_percent(seconds):.1f}% of a core")
        latest = max(seconds_late(url) for _ in range(DEADLINES))
        print(f"The latest of {DEADLINES} expiries was pushed {latest:.1f} s after its deadline")


if __name__ == "__main__":
    main()
