"""How much one caller's costly requests delay another player's moves.

    python -m benchmarks.service.bystander [--seconds 8] [--no-limits] [--logins] [CALL ...]

A player moves every 50 ms over REST. For each of `heavy_calls`, one call is made alone, and then 16
connections repeat it, all from the player's own address. The player's 95th-percentile move is given
as a multiple of their median move on the quiet server.
"""

import argparse
import multiprocessing
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from statistics import median, quantiles
from typing import Any

from benchmarks.service.filler import NUMBER, SUITS, filler
from benchmarks.service.servers import service, wait_for, wait_until_idle
from benchmarks.service.wire import Wire

CONNECTIONS = 16
SECONDS_A_MOVE = 0.05
TARGET = 22
MOST_SECONDS = 60
_LINE = (
    "{name:13}{ratio:6.1f}x  p95 {p95:6.1f} ms, quiet {quiet:.1f} ms, slowest {slowest:4.0f} ms;"
    " alone {alone:.2f} s; answers {answers}"
)


def play(wire: Wire, seconds: float) -> list[float]:
    """Each move's milliseconds. Any refusal ends the benchmark."""
    assert wire.call("POST", "games", {"suits": SUITS, "number": NUMBER}) == 201
    path, taken = f"games/{wire.answer['id']}/moves", []
    end = time.monotonic() + seconds
    for after, move in enumerate(filler(int(seconds / SECONDS_A_MOVE))):
        began = time.monotonic()
        status = wire.call("POST", path, {"after": after, "moves": [move]})
        assert status == 200, f"the player was refused with {status}"
        taken.append(1000 * (time.monotonic() - began))
        if began > end and len(taken) > 1:
            break
        time.sleep(max(0, began + SECONDS_A_MOVE - time.monotonic()))
    return taken


def flood(make: Callable[[Wire], int], wires: list[Wire], seconds: float, report: Any) -> None:
    """Runs in a process of its own, so that the player's client never waits for it.

    When the time is up it reports the statuses so far, and hangs up on the calls under way.
    """
    statuses: list[int] = []

    def repeat(wire: Wire) -> None:
        while True:
            statuses.append(make(wire))

    threads = [threading.Thread(target=repeat, args=[wire], daemon=True) for wire in wires]
    for thread in threads:
        thread.start()
    time.sleep(seconds)
    assert all(thread.is_alive() for thread in threads), "a connection failed"
    report.send(Counter(statuses[:]))


def measure(url: str, name: str, source: str, options: argparse.Namespace) -> dict[str, Any]:
    from benchmarks.service import heavy_calls, population

    make, headers = heavy_calls.HEAVY_CALLS[name]()
    player = population.credentials(population.players(1)[0])
    wait_until_idle()
    time.sleep(1)  # for whatever the last flood had begun
    quiet = median(play(Wire(url, source, player), 1))
    began = time.monotonic()
    assert (status := make(Wire(url, source, headers))) < 300, f"{name} alone answered {status}"
    alone = time.monotonic() - began
    wires = [
        Wire(url, source, _disguised(headers, n) if options.logins else headers)
        for n in range(CONNECTIONS)
    ]
    forking = multiprocessing.get_context("fork")
    statuses, report = forking.Pipe(duplex=False)
    caller = forking.Process(target=flood, args=(make, wires, options.seconds, report))
    caller.start()
    report.close()
    taken = play(Wire(url, source, player), options.seconds)
    answers = dict(sorted(statuses.recv().items()))
    caller.join()
    p95 = quantiles(taken, n=20, method="inclusive")[-1]
    return {"quiet": quiet, "p95": p95, "slowest": max(taken), "alone": alone, "answers": answers}


def _disguised(headers: dict[str, str], number: int) -> dict[str, str]:
    """The same login, written so that the server's queues take it for another caller's."""
    if "Authorization" in headers:
        return {"Authorization": headers["Authorization"].replace(" ", " " * (number + 1))}
    return {"Cookie": f"{headers.get('Cookie', 'a=b')}; n={number}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="*", help="names from heavy_calls.py; by default all")
    parser.add_argument("--seconds", type=int, default=8, help="for each call")
    parser.add_argument("--no-limits", action="store_true", help="no call is cut short by a 429")
    parser.add_argument("--logins", action="store_true", help="the connections queue as 16 callers")
    options = parser.parse_args()
    if not 1 <= options.seconds <= MOST_SECONDS:
        parser.error(f"--seconds must be 1 to {MOST_SECONDS}")
    os.environ["SPIDER_RATE_LIMITS"] = "off" if options.no_limits else "on"
    with service() as (url, _):
        from benchmarks.service.heavy_calls import HEAVY_CALLS

        if unknown := set(options.calls) - HEAVY_CALLS.keys():
            parser.error(f"no call is named {min(unknown)}; there are {', '.join(HEAVY_CALLS)}")
        wait_for(f"{url}/readyz")
        worst = 0.0
        for number, name in enumerate(options.calls or HEAVY_CALLS, 2):
            found = measure(url, name, f"127.0.0.{number}", options)
            worst = max(worst, ratio := found["p95"] / found["quiet"])
            print(_LINE.format(name=name, ratio=ratio, **found), flush=True)
    sys.exit(f"The worst is over {TARGET}x." if worst > TARGET else 0)


if __name__ == "__main__":
    main()
