"""How soon a move reaches every rival in a full race, and how many messages that takes.

    python -m benchmarks.race [--players 50] [--seconds 30]

Each player makes a move a second over their game's socket and watches the race's socket. Afterwards
the pool of proven deals is emptied, and timed until a challenge can be made again.
"""

import argparse
import asyncio
import json
import os
import random
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.service.servers import scratch_database, server, socket_url, wait_for

SUITS = 4  # the longest line, so that nobody runs out of moves
MOST_SECONDS = 100
SETTLE_SECONDS = 1

Headers = dict[str, str]


@lru_cache(maxsize=64)
def move_counts(message: str | bytes) -> dict[str, int]:
    """Cached, since every socket gets the same text and parsing each would slow this client."""
    standings = json.loads(message)["challenge"]["standings"]
    return {entry["game"]: entry["move_count"] for entry in standings}


@dataclass
class Race:
    url: str
    path: str
    line: list[str]
    #: By game, when each of its moves was sent.
    sent: dict[str, list[float]]
    delays: list[float] = field(default_factory=list)
    messages: int = 0
    characters: int = 0

    async def open(self, path: str, headers: Headers | None = None) -> ClientConnection:
        return await connect(socket_url(self.url, path), additional_headers=headers, proxy=None)

    async def play(self, game: str, socket: ClientConnection, start: float) -> None:
        for after, move in enumerate(self.line):
            await asyncio.sleep(start + after - time.monotonic())
            self.sent[game].append(time.monotonic())
            await socket.send(json.dumps({"after": after, "moves": [move]}))
            while json.loads(await socket.recv())["game"]["move_count"] <= after:
                pass

    async def watch(self, socket: ClientConnection) -> None:
        seen = move_counts(await socket.recv())
        async for message in socket:
            now, counts = time.monotonic(), move_counts(message)
            self.messages, self.characters = self.messages + 1, self.characters + len(message)
            for game, count in counts.items():
                self.delays += [now - sent for sent in self.sent[game][seen[game] : count]]
            seen = counts

    async def run(self, logins: dict[str, Headers]) -> None:
        watching = [
            asyncio.create_task(self.watch(await self.open(f"/ws{self.path}"))) for _ in logins
        ]
        tables = {game: await self.open(f"/ws/games/{game}", logins[game]) for game in logins}
        start = time.monotonic() + SETTLE_SECONDS
        await asyncio.gather(*(self.play(g, s, start + random.random()) for g, s in tables.items()))
        await asyncio.sleep(SETTLE_SECONDS)
        for task in watching:
            task.cancel()


def patiently(http: httpx.Client, path: str, login: Headers, **body: object) -> Any:
    """Waits out a countdown or an empty pool."""
    while (answer := http.post(path, json=body, headers=login)).status_code in (202, 503):
        time.sleep(0.05)
    return answer.raise_for_status().json()


def start_race(http: httpx.Client, logins: list[Headers]) -> tuple[str, dict[str, Headers]]:
    """The race's id, and each game's login."""
    made = patiently(http, "/challenges", logins[0], mode="race", suits=SUITS, seats=len(logins))
    play = f"/challenges/{made['id']}/play"
    for login in logins:
        http.post(play, headers=login).raise_for_status()
    return made["id"], {patiently(http, play, login)["id"]: login for login in logins}


def refill_seconds(http: httpx.Client, login: Headers) -> float:
    from server.deals.models import Deal, Shelf

    Deal.objects.filter(shelf=Shelf.CONTEST).update(shelf=None)
    start = time.monotonic()
    patiently(http, "/challenges", login, mode="race", suits=SUITS)
    return time.monotonic() - start


def measure(url: str, process: psutil.Process, players: int, seconds: int) -> dict[str, float]:
    from benchmarks.service import population
    from benchmarks.service.servers import wait_until_idle
    from server.challenges.selectors.challenges import challenge_by_id

    wait_for(f"{url}/api/v1/daily/today/{SUITS}")
    wait_until_idle()
    http = httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=60)
    logins = [population.credentials(player) for player in population.players(players)]
    race_id, games = start_race(http, logins)
    line = challenge_by_id(race_id).contest.deal.solution.split()[:seconds]
    race = Race(url, f"/challenges/{race_id}", line, {game: [] for game in games})
    process.cpu_percent()
    asyncio.run(race.run(games))
    delays, moves = sorted(race.delays), players * len(line)
    return {
        "moves": moves,
        "moves_not_heard": moves * players - len(delays),
        "p50_ms": round(delays[len(delays) // 2] * 1000),
        "p99_ms": round(delays[len(delays) * 99 // 100] * 1000),
        "max_ms": round(delays[-1] * 1000),
        "messages_a_move": round(race.messages / moves, 1),
        "messages_a_second_a_socket": round(race.messages / players / len(line), 1),
        "kb_a_message": round(race.characters / race.messages / 1000, 1),
        "server_cpu_percent": process.cpu_percent(),
        "pool_refill_seconds": round(refill_seconds(http, logins[0]), 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    if not (2 <= options.players <= 50 and 1 <= options.seconds <= MOST_SECONDS):
        parser.error(f"--players must be 2 to 50, and --seconds 1 to {MOST_SECONDS}")
    os.environ["SPIDER_RATE_LIMITS"] = "off"
    with scratch_database(), server("server", "serve") as (url, pid):
        print(json.dumps(measure(url, psutil.Process(pid), options.players, options.seconds)))


if __name__ == "__main__":
    main()
