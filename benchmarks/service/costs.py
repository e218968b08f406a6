"""What a move and a leaderboard cost the server, beside baselines from the same run.

    python -m benchmarks.service.costs

The measures take turns in short rounds, and each figure is the median of its rounds.
"""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from typing import Any

import httpx
from websockets.sync.client import connect

from benchmarks.service.filler import NUMBER, SUITS, filler
from benchmarks.service.servers import scratch_database, server, socket_url

ROUNDS = 21
MOVES_A_ROUND = 200
PAGES_A_ROUND = 20


class Bench:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.url, self.headers = url, headers
        self.http = httpx.Client(base_url=f"{url}/api/v1", headers=headers, trust_env=False)
        self.samples: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def server_cpu(self, name: str, count: int) -> Iterator[None]:
        before = self.http.get("/empty").json()["cpu"]
        yield
        self.samples[name].append((self.http.get("/empty").json()["cpu"] - before) * 1000 / count)

    def post(self, path: str, **body: object) -> Any:
        return self.http.post(path, json=body).raise_for_status().json()

    def game(self, played: int = 0) -> str:
        game_id: str = self.post("/games", suits=SUITS, number=NUMBER)["id"]
        for after in range(0, played, 1000):
            moves = filler(min(1000, played - after))
            self.post(f"/games/{game_id}/moves", after=after, moves=moves)
        return game_id

    def over_socket(self, name: str, route: str, played: int = 0) -> None:
        address = socket_url(self.url, f"/ws/{route}/{self.game(played)}")
        with connect(address, additional_headers=self.headers, proxy=None) as socket:
            if route == "games":
                socket.recv()
            with self.server_cpu(name, MOVES_A_ROUND):
                for after, move in enumerate(filler(MOVES_A_ROUND), played):
                    socket.send(json.dumps({"after": after, "moves": [move]}))
                    assert json.loads(socket.recv())["game"]["move_count"] == after + 1

    def over_rest(self, name: str, path: str) -> None:
        with self.server_cpu(name, MOVES_A_ROUND):
            for after, move in enumerate(filler(MOVES_A_ROUND)):
                self.post(path, after=after, moves=[move])

    def leaderboard(self, name: str, path: str, headers: dict[str, str]) -> None:
        start = time.perf_counter()
        with self.server_cpu(name, PAGES_A_ROUND):
            for _ in range(PAGES_A_ROUND):
                assert len(self.http.get(path, headers=headers).json()["entries"]) == 50
        self.samples[f"{name}, wall"].append((time.perf_counter() - start) * 1000 / PAGES_A_ROUND)


def board_of(results: int, days_ago: int) -> tuple[str, dict[str, str]]:
    """A leaderboard's path, and the login of its last player, whose rank is the dearest."""
    from django.db import connection

    from benchmarks.service import population

    daily = population.past_daily(days_ago, suits=1)
    last = max(population.fill_board(daily.contest, results), key=lambda game: game.clock_ms)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, while the board filled
    return f"/daily/{daily.date}/1/leaderboard", population.credentials(last.player)


def measure() -> dict[str, float]:
    (small, player), (large, last) = board_of(1_000, 2), board_of(100_000, 1)
    with server("benchmarks.service.baselines", "ours") as (url, _):
        bench, visitor = Bench(url, player), {"Authorization": ""}
        measures: list[Callable[[], None]] = [
            partial(bench.over_socket, "bare consumer", "bare"),
            partial(bench.over_socket, "socket move", "games"),
            partial(bench.over_socket, "from move 48", "games", 48),
            partial(bench.over_socket, "from move 5,000", "games", 5000),
            partial(bench.over_rest, "empty view", "/empty"),
            lambda: bench.over_rest("REST move", f"/games/{bench.game()}/moves"),
            partial(bench.leaderboard, "page of 1,000", small, visitor),
            partial(bench.leaderboard, "page of 100,000", large, visitor),
            partial(bench.leaderboard, "with my rank", large, last),
        ]
        for _ in range(ROUNDS):
            for run in measures:
                run()
    return {name: median(samples) for name, samples in bench.samples.items()}


def main() -> None:
    with scratch_database():
        ms = measure()
    for name, baseline in [
        ("socket move", "bare consumer"),
        ("REST move", "empty view"),
        ("from move 5,000", "from move 48"),
        ("page of 100,000", "page of 1,000"),
    ]:
        ratio = ms[name] / ms[baseline]
        print(f"{name}: {ms[name]:.3f} ms of CPU; {baseline}: {ms[baseline]:.3f} ms; {ratio:.2f}x")
    cpu, wall = ms["with my rank"], ms["with my rank, wall"]
    print(f"page of 100,000 with the last rank: {cpu:.1f} ms of CPU, {wall:.1f} ms in all")


if __name__ == "__main__":
    main()
