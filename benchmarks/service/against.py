"""A move's CPU time in this checkout and in an earlier commit, side by side in one run.

    python -m benchmarks.service.against 47f0fc7 [--players 300] [--watchers 1000] [--turns 8]

Both servers run, each with its own players and watchers, as in `load`. They take turns at being
played on for 5 s, with one win in each turn, so that a machine's changing speed affects both alike.
If DATABASE_URL names a PostgreSQL on this machine, each uses that and Redis, whose CPU counts too.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
import psycopg
import uvloop

from benchmarks.service.load import SECONDS_BETWEEN_WINS, SUITS, Run, Seat
from benchmarks.service.servers import cpu_seconds, free_port, server, wait_for

#: Each commit seats the players with its own code.
_SEATING = """
import dataclasses, django, json, sys
django.setup()
from benchmarks.service import load
load.wait_until_idle()
print(json.dumps(load.seat_players(*map(int, sys.argv[1:])), default=dataclasses.asdict))
"""


@dataclass
class Side:
    name: str
    pids: list[int]
    run: Run
    seats: list[Seat]
    winners: list[Seat]
    links: list[Any] = field(default_factory=list)
    watching: list[asyncio.Task[None]] = field(default_factory=list)
    cpu_seconds: float = 0


@contextmanager
def own_stores(folder: str) -> Iterator[tuple[dict[str, str], list[int]]]:
    """The settings for a database and a Redis of its own, and the ids of their processes."""
    if not (shared := os.environ.get("DATABASE_URL")):
        yield {}, []
        return
    name = f"against_{secrets.token_hex(4)}"
    with psycopg.connect(shared, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
        postgres = psutil.Process(database.info.backend_pid).ppid()
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as redis:
        try:
            own = urlsplit(shared)._replace(path=name).geturl()
            yield (
                {"DATABASE_URL": own, "REDIS_URL": f"redis://127.0.0.1:{port}"},
                [postgres, redis.pid],
            )
        finally:
            redis.terminate()


@contextmanager
def serving(name: str, checkout: Path, options: argparse.Namespace) -> Iterator[Side]:
    with tempfile.TemporaryDirectory() as data, own_stores(data) as (stores, helpers):
        env = (
            os.environ
            | stores
            | {
                "PYTHONPATH": str(checkout),
                "DJANGO_SETTINGS_MODULE": "server.settings",
                "SPIDER_DATA_DIR": data,
                "SPIDER_RATE_LIMITS": "off",
                "SPIDER_MIN_MS_PER_MOVE": "0",
            }
        )
        with server("server", "serve", cwd=checkout, env=env) as (url, pid):
            wait_for(f"{url}/api/v1/daily/today/{SUITS}")
            command = [sys.executable, "-c", _SEATING, str(options.players), str(options.turns)]
            line, *people = json.loads(subprocess.check_output(command, cwd=checkout, env=env))
            seats, winners = ([Seat(**seat) for seat in each] for each in people)
            yield Side(name, [pid, *helpers], Run(url, line, SECONDS_BETWEEN_WINS), seats, winners)


async def drive(sides: list[Side], options: argparse.Namespace) -> None:
    for side in sides:
        for _ in range(options.watchers):
            watcher = await side.run.open(f"/ws/daily/today/{SUITS}")
            side.watching.append(asyncio.create_task(side.run.watch(watcher)))
        for seat in side.seats:
            side.links.append(await side.run.open(f"/ws/games/{seat.game}", seat.headers))
    for turn in range(options.turns):
        for side in sides:
            before, start = cpu_seconds(side.pids), time.monotonic()
            seated = zip(side.seats, side.links, strict=True)
            playing = (side.run.play(*each, start + random.random()) for each in seated)
            await asyncio.gather(side.run.win([side.winners[turn]]), *playing)
            side.cpu_seconds += cpu_seconds(side.pids) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--watchers", type=int, default=1000)
    parser.add_argument("--turns", type=int, default=8, choices=range(1, 21), metavar="1..20")
    options, here = parser.parse_args(), Path(__file__).parents[2]
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as running:
        earlier = Path(running.enter_context(tempfile.TemporaryDirectory()))
        files = subprocess.check_output(["git", "archive", options.commit], cwd=here)
        subprocess.run(["tar", "-x"], input=files, cwd=earlier, check=True)
        checkouts = {options.commit: earlier, "This checkout": here}
        sides = [running.enter_context(serving(*each, options)) for each in checkouts.items()]
        gc.disable()  # this client's own pauses are not the servers'
        uvloop.run(drive(sides, options))
    for side in sides:
        delays = sorted(side.run.latencies)
        median, slow = (1000 * delays[len(delays) * share // 100] for share in (50, 99))
        print(
            f"{side.name}: {1000 * side.cpu_seconds / len(delays):.2f} ms of CPU a move, "
            f"median {median:.0f} ms, 99th percentile {slow:.0f} ms, {side.run.errors} errors"
        )
    print(f"Ratio of CPU: {sides[1].cpu_seconds / sides[0].cpu_seconds:.2f}")


if __name__ == "__main__":
    main()
