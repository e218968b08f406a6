"""A live tournament's entrants, a move a second each, against as many players of the daily.

    python -m benchmarks.service.tournament [--players 500] [--rounds 2] [--seconds 45]

Each entrant does what the page does: it follows the tournament, gets its game on its seat's
socket, and sends moves over the game's. With --ask it asks for its game instead, as its own
countdown ends and with a token, as a program may. A projector follows every player. The same
players play the daily before the tournament, on the same server. Every round runs to its time
limit, and the fair-play screen is on. --detail says how much an entrant follows while it plays.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import uvloop
from websockets.asyncio.client import ClientConnection

import spider
from benchmarks.service.load import SUITS, Run, Seat
from benchmarks.service.servers import (
    cpu_seconds,
    service,
    wait_for,
    wait_until_idle,
    with_children,
)

#: How much longer a round lasts than its moves, and how long after its start they begin.
SPARE_SECONDS, FIRST_MOVE_SECONDS = 5, 3
BREAK_SECONDS = 10
#: This many entrants read their messages; parsing all of them would slow this client.
READERS = 10


class Entrant(NamedTuple):
    id: str
    token: dict[str, str]
    browser: dict[str, str]


class Evening(Run):
    """It notes when each move was sent, and how long the standings then took to show it."""

    def __init__(self, url: str, seconds: int, asks: bool) -> None:
        super().__init__(url, [], seconds)
        self.sent: dict[tuple[str, int], float] = {}
        self.figures: dict[str, list[float]] = defaultdict(list)
        self.lines: dict[str, list[str]] = {}
        self.state: dict[str, Any] = {}
        self.sockets: dict[str, ClientConnection] = {}
        self.asks = asks
        self.seats: dict[str, ClientConnection] = {}
        self.following: list[asyncio.Task[None]] = []

    async def move(self, seat: Seat, link: Any) -> None:
        self.sent[seat.game, seat.played + 1] = time.time()
        await super().move(seat, link)

    async def follow(self, socket: ClientConnection, figure: str | None) -> None:
        shown: dict[str, int] = {}
        async for text in socket:
            now = time.time()
            if figure is None:
                continue
            tournament = json.loads(text)["tournament"]
            self.state = tournament if figure == "projector" else self.state
            before, shown = shown, {}
            for entry in (e for each in tournament["rounds"] for e in each["standings"]):
                shown[entry["game"]] = count = entry["move_count"]
                for number in range(before.get(entry["game"], count) + 1, count + 1):
                    self.figures[figure].append(now - self.sent[entry["game"], number])

    async def round_when(self, index: int, holds: Callable[[Any], object]) -> Any:
        async with asyncio.timeout(120):
            while not holds(found := self.state["rounds"][index]):
                await asyncio.sleep(0.01)
        return found

    async def switch(self, entrant: Entrant, path: str, detail: str, after: float = 0) -> None:
        """Stop following the tournament, and `after` seconds follow it in that detail."""
        if before := self.sockets.get(entrant.id):
            await before.close()
        await asyncio.sleep(after)
        self.sockets[entrant.id] = socket = await self.open(f"/ws{path}?detail={detail}")
        reads = list(self.sockets).index(entrant.id) < READERS
        self.following.append(
            asyncio.create_task(self.follow(socket, "entrants" if reads else None))
        )

    async def await_round(self, entrant: Entrant, path: str, after: float = 0) -> None:
        await self.switch(entrant, path, "round", after)
        if not self.asks:
            origin = {"Origin": self.url, "Cookie": entrant.browser["Cookie"]}
            self.seats[entrant.id] = await self.open(f"/ws{path}/seat", origin)

    async def cards(self, entrant: Entrant, path: str, start: float) -> Any:
        if not self.asks:
            while not (game := json.loads(await self.seats[entrant.id].recv())["game"]):
                pass
            return game
        await asyncio.sleep(start - time.time())
        while "position" not in (game := await post(self.url, f"{path}/play", entrant.token)):
            await asyncio.sleep(0.7)
        return game

    async def show_rivals(self, entrant: Entrant, path: str, detail: str) -> None:
        if seat := self.seats.pop(entrant.id, None):
            await seat.close()
        await self.switch(entrant, path, detail, len(self.sockets) * random.uniform(0.008, 0.030))
        if seat:
            await post(self.url, f"{path}/play?detail=brief", entrant.browser)

    async def take_part(
        self, entrant: Entrant, path: str, start: float, detail: str, over: asyncio.Event
    ) -> None:
        game = await self.cards(entrant, path, start)
        self.figures["cards"].append(time.time() - start)
        rivals = asyncio.create_task(self.show_rivals(entrant, path, detail))
        async with await self.open(f"/ws/games/{game['id']}", entrant.token) as socket:
            first = time.monotonic() + start + FIRST_MOVE_SECONDS - time.time() + random.random()
            await self.play(
                Seat(entrant.token, game["id"], line=self.lines[entrant.id]), socket, first
            )
            await over.wait()
        await rivals
        await self.await_round(entrant, path, 0.3 * random.random())


async def post(url: str, path: str, login: dict[str, str]) -> Any:
    """On a connection of its own."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    headers = login | {"Host": address.netloc, "Connection": "close"}
    lines = [f"POST /api/v1{path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", ""]
    writer.write("\r\n".join(lines).encode())
    answer = await reader.read()
    writer.close()
    return json.loads(answer.partition(b"\r\n\r\n")[2])


def make_entrants(count: int) -> list[Entrant]:
    from django.test import Client

    from benchmarks.service import population

    entrants, csrf = [], "x" * 32
    for player in population.players(count):
        (browser := Client()).force_login(player)
        cookie = f"sessionid={browser.cookies['sessionid'].value}; csrftoken={csrf}"
        headers = {"Cookie": cookie, "X-CSRFToken": csrf}
        entrants.append(Entrant(player.id, population.credentials(player), headers))
    return entrants


def organise(organiser: Entrant, options: argparse.Namespace) -> str:
    from server.accounts.models import Player
    from server.ids import new_id
    from server.tournaments.services import organising

    terms = {"name": "Evening", "mode": "race", "suits": SUITS, "rounds": options.rounds}
    terms |= {"time_limit": options.seconds + SPARE_SECONDS, "break": BREAK_SECONDS}
    return organising.create(Player.objects.get(id=organiser.id), terms, new_id()).page


def moves_stored() -> int:
    from server.games.models import StoredMove

    return StoredMove.objects.filter(game__contest__kind="tournament").count()


def lines_on(deal: dict[str, Any], entrants: list[Entrant], moves: int) -> dict[str, list[str]]:
    """For each entrant, legal moves at random."""
    from server.deals.models import Deal

    start, lines = Deal.objects.get(commitment=deal["commitment"]).start(), {}
    for entrant in entrants:
        game, dice = spider.Game(start), random.Random(entrant.id)
        for _ in range(moves):
            game.play(dice.choice(game.legal_moves() or [spider.UNDO]))
        lines[entrant.id] = list(map(str, game.moves))
    return lines


async def play_daily(url: str, entrants: list[Entrant], seconds: int) -> Run:
    games = [await post(url, f"/daily/today/{SUITS}/play", entrant.browser) for entrant in entrants]
    run, lines = (
        Run(url, [], seconds),
        await asyncio.to_thread(lines_on, games[0]["deal"], entrants, seconds),
    )
    seats = [
        Seat(entrant.token, game["id"], line=lines[entrant.id])
        for entrant, game in zip(entrants, games, strict=True)
    ]
    links = [await run.open(f"/ws/games/{seat.game}", seat.headers) for seat in seats]
    start = time.monotonic() + 1
    await asyncio.gather(
        *(run.play(s, link, start + random.random()) for s, link in zip(seats, links, strict=True))
    )
    await asyncio.gather(*(link.close() for link in links))
    return run


async def play_evening(run: Evening, path: str, entrants: list[Entrant], detail: str) -> None:
    projector = await run.open(f"/ws{path}?detail=round")
    run.following.append(asyncio.create_task(run.follow(projector, "projector")))
    for entrant in entrants:
        await post(run.url, f"{path}/join?detail=brief", entrant.browser)
        await run.await_round(entrant, path)
    await post(run.url, f"{path}/start", entrants[0].browser)
    for index in range(len(run.state["rounds"])):
        coming = await run.round_when(index, lambda each: each["deal"])
        run.lines = await asyncio.to_thread(lines_on, coming["deal"], entrants, run.seconds)
        start = datetime.fromisoformat(coming["starts_at"]).timestamp()
        over = asyncio.Event()
        playing = asyncio.gather(
            *(run.take_part(each, path, start, detail, over) for each in entrants)
        )
        await run.round_when(index, lambda each: each["status"] == "finished")
        run.figures["closing"].append(time.time() - start - run.state["time_limit"])
        over.set()
        await asyncio.wait_for(playing, 2 * BREAK_SECONDS)
        latest = run.latencies[-len(entrants) * run.seconds :]
        print(f"Round {index + 1}: p99 {1000 * percentile(latest, 99):.1f} ms")
    await asyncio.gather(
        projector.close(), *(s.close() for s in [*run.sockets.values(), *run.seats.values()])
    )
    await asyncio.gather(*run.following)


async def drive(url: str, path: str, entrants: list[Entrant], options: argparse.Namespace) -> None:
    evening = Evening(url, options.seconds, options.ask)
    inboxes = [await evening.open("/ws/me", entrant.token) for entrant in entrants]
    daily = await play_daily(url, entrants, options.seconds * options.rounds)
    await play_evening(evening, path, entrants, options.detail)
    await asyncio.gather(*(inbox.close() for inbox in inboxes))
    for name, run in (("Daily", daily), ("Tournament", evening)):
        p50, p99 = (1000 * percentile(run.latencies, share) for share in (50, 99))
        print(
            f"{name}: {len(run.latencies)} moves, {run.errors} errors, "
            f"p50 {p50:.1f} ms, p99 {p99:.1f} ms"
        )
    print(
        f"Ratio of p99: {percentile(evening.latencies, 99) / percentile(daily.latencies, 99):.2f}"
    )
    for figure, about in FIGURES.items():
        seconds = evening.figures[figure]
        print(f"{about}: median {percentile(seconds, 50):.2f} s, slowest {max(seconds):.2f} s")


FIGURES = {
    "cards": "From a round's start to an entrant's cards",
    "projector": "From a move to the projector's standings",
    "entrants": "From a move to an entrant's standings",
    "closing": "From the time limit to the finished round",
}


def percentile(values: list[float], share: int) -> float:
    return sorted(values)[len(values) * share // 100]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=30, help="of moves in each round")
    parser.add_argument("--detail", choices=["brief", "round", "full"], default="brief")
    parser.add_argument("--ask", action="store_true", help="for the cards, over HTTP")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.environ |= {"SPIDER_RATE_LIMITS": "off", "SPIDER_FAIR_PLAY": "on"}
    with service() as (url, pids):
        wait_for(f"{url}/api/v1/daily/today/{SUITS}")
        wait_until_idle()
        entrants = make_entrants(options.players)
        gc.disable()  # this client's own pauses are not the server's
        path, before = organise(entrants[0], options), cpu_seconds(pids)
        began = time.monotonic()
        uvloop.run(drive(url, path, entrants, options))
        cores = (cpu_seconds(pids) - before) / (time.monotonic() - began)
        memory = sum(each.memory_info().rss for each in with_children(pids)) / 2**20
        print(f"Stored in the rounds: {moves_stored()} moves")
        print(f"The server used {cores:.2f} cores on average, and ended with {memory:.0f} MB")


if __name__ == "__main__":
    main()
