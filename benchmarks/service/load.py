"""Players on today's daily, a move a second each, while a crowd watches the leaderboard.

    python -m benchmarks.service.load [--players 200] [--watchers 1000] [--seconds 60] [--rest]

It starts `spider-server serve`. With SPIDER_TEST_URL it loads that loopback service instead, and
needs its DATABASE_URL to seat the players and to read the winning line. The CPU time is that of
the server's processes with their children, and of SPIDER_TEST_PIDS for such a service.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import time
from dataclasses import dataclass, field
from typing import Any

import httpx
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.service.servers import (
    cpu_seconds,
    service,
    socket_url,
    wait_for,
    wait_until_idle,
    with_children,
)

SUITS = 4  # the longest line, so that nobody runs out of moves
SECONDS_BETWEEN_WINS = 5
BOARD_SIZE = 200
MOST_SECONDS = 100


@dataclass
class Seat:
    headers: dict[str, str]
    game: str
    played: int = 0
    #: Its own moves, in place of the run's.
    line: list[str] | None = None


@dataclass
class Run:
    url: str
    line: list[str]
    seconds: int
    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    #: When each winning move was sent, and when each watcher first heard of that many wins.
    wins_sent: list[float] = field(default_factory=list)
    heard: list[dict[int, float]] = field(default_factory=list)

    async def open(self, path: str, headers: dict[str, str] | None = None) -> ClientConnection:
        address = socket_url(self.url, path)
        return await connect(address, additional_headers=headers, proxy=None, open_timeout=60)

    async def move(self, seat: Seat, link: ClientConnection | httpx.AsyncClient) -> None:
        body = {"after": seat.played, "moves": [(seat.line or self.line)[seat.played]]}
        seat.played += 1
        if isinstance(link, httpx.AsyncClient):
            answer = await link.post(f"/games/{seat.game}/moves", json=body, headers=seat.headers)
            self.errors += not answer.is_success
            return
        await link.send(json.dumps(body))
        while (message := json.loads(await link.recv()))["type"] == "game":
            if message["game"]["move_count"] == seat.played:
                return
        self.errors += 1

    async def play(self, seat: Seat, link: Any, start: float) -> None:
        """Latency counts from when a move was due, so a slow answer cannot hide the next ones."""
        for second in range(self.seconds):
            await asyncio.sleep(start + second - time.monotonic())
            await self.move(seat, link)
            self.latencies.append(time.monotonic() - start - second)

    async def win(self, winners: list[Seat]) -> None:
        for seat in winners:
            socket = await self.open(f"/ws/games/{seat.game}", seat.headers)
            await asyncio.sleep(SECONDS_BETWEEN_WINS - 0.5)
            self.wins_sent.append(time.monotonic())
            await self.move(seat, socket)
            await socket.close()

    async def watch(self, socket: ClientConnection) -> None:
        heard: dict[int, float] = {}
        self.heard.append(heard)
        first = None
        while True:
            text = await socket.recv(decode=False)
            count = int(text[text.rindex(b":") + 1 : -1])  # parsing it all would slow this client
            first = count if first is None else first
            for wins in range(1, count - first + 1):
                heard.setdefault(wins, time.monotonic())

    def slowest_win(self) -> float:
        return max(
            heard.get(wins, float("inf")) - sent
            for wins, sent in enumerate(self.wins_sent, 1)
            for heard in self.heard
        )


def seat_players(count: int, winners: int) -> tuple[list[str], list[Seat], list[Seat]]:
    """The winning line, seats at its start, and seats one move from its end."""
    from django.utils import timezone

    from benchmarks.service import population
    from server.daily import selectors, services
    from server.games.services import playing

    daily = selectors.daily_of(timezone.localdate(), SUITS)
    population.fill_board(daily.contest, BOARD_SIZE)
    line, seats = daily.contest.deal.solution.split(), []
    for index, player in enumerate(population.players(winners + count)):
        game, _ = services.play(player, daily, timezone.now())
        for after, move in enumerate(line[:-1] if index < winners else []):
            game = playing.submit(player, game.id, after, [move], timezone.now())
        seats.append(Seat(population.credentials(player), game.id, game.move_count))
    return line, seats[winners:], seats[:winners]


async def drive(
    run: Run, seats: list[Seat], winners: list[Seat], options: argparse.Namespace, pids: list[int]
) -> dict[str, float]:
    board = f"/ws/daily/today/{SUITS}"
    watching = [
        asyncio.create_task(run.watch(await run.open(board))) for _ in range(options.watchers)
    ]
    links = [
        httpx.AsyncClient(base_url=f"{run.url}/api/v1", trust_env=False, verify=False, timeout=30)
        if options.rest
        else await run.open(f"/ws/games/{seat.game}", seat.headers)
        for seat in seats
    ]
    await asyncio.sleep(1)
    used, start = cpu_seconds(pids), time.monotonic()
    playing = [
        run.play(seat, link, start + random.random())
        for seat, link in zip(seats, links, strict=True)
    ]
    async with asyncio.timeout(run.seconds + 60):
        outcomes = await asyncio.gather(run.win(winners), *playing, return_exceptions=True)
    used = cpu_seconds(pids) - used
    usage = {
        "cpu_ms_a_move": round(1000 * used / len(run.latencies), 3),
        "cpu_percent": round(100 * used / (time.monotonic() - start), 1),
        "megabytes": sum(each.memory_info().rss for each in with_children(pids)) >> 20,
    }
    await asyncio.sleep(2)
    run.errors += sum(map(bool, outcomes)) + sum(task.done() for task in watching)
    for task in watching:
        task.cancel()
    ordered = sorted(run.latencies)
    return {
        "moves": len(ordered),
        "errors": run.errors,
        "p50_ms": round(ordered[len(ordered) // 2] * 1000, 1),
        "p99_ms": round(ordered[len(ordered) * 99 // 100] * 1000, 1),
        "wins": len(run.wins_sent),
        "slowest_win_to_watcher_ms": round(run.slowest_win() * 1000, 1),
    } | usage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--watchers", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--rest", action="store_true", help="send moves over REST")
    parser.add_argument("--busy", action="store_true", help="begin while dailies are being rated")
    options = parser.parse_args()
    if not SECONDS_BETWEEN_WINS <= options.seconds <= MOST_SECONDS:
        parser.error(f"--seconds must be {SECONDS_BETWEEN_WINS} to {MOST_SECONDS}")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.environ["SPIDER_RATE_LIMITS"] = "off"  # every socket comes from one address
    with service() as (url, pids):
        wait_for(f"{url}/api/v1/daily/today/{SUITS}")
        if not options.busy:
            wait_until_idle()
        line, seats, winners = seat_players(
            options.players, options.seconds // SECONDS_BETWEEN_WINS
        )
        gc.disable()  # this client's own pauses are not the server's
        run = Run(url, line, options.seconds)
        print(json.dumps(uvloop.run(drive(run, seats, winners, options, pids))))


if __name__ == "__main__":
    main()
