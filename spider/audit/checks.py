"""Finds the faults in a deal, a replay or a ranking. Nothing here asks the server."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spider import shuffle
from spider.client import Challenge, Entry, Replay, Tournament
from spider.client.api import Order
from spider.client.records import Deal
from spider.errors import BadInput, IllegalMove
from spider.game import Game
from spider.position import Position

#: What says whether undo is allowed, and how long a game may take.
Terms = Challenge | Tournament

_ENDED = ("won", "resigned", "expired")


@dataclass(frozen=True)
class Fault:
    """`kind` is `commitment`, `deal`, `replay`, `result`, `ranking`, `winner` or `points`."""

    kind: str
    message: str


def rebuilt(deal: Deal) -> Position | None:
    try:
        return shuffle.deal(deal.suits, deal.number or deal.secret or "")
    except BadInput:
        return None


def commitment_faults(deal: Deal, seen_before: str | None) -> Iterator[Fault]:
    if seen_before is not None and seen_before.strip().lower() != deal.commitment:
        yield Fault("commitment", f"the commitment is now {deal.commitment}, not the one you saw")
    if deal.number is not None and (deal.commitment or deal.secret):
        yield Fault("deal", "the deal is said to be both open and sealed")
    elif rebuilt(deal) is None:
        yield Fault("deal", "the deal has no valid secret or number, so it cannot be rebuilt")
    elif deal.secret and shuffle.commitment(deal.suits, deal.secret) != deal.commitment:
        yield Fault("commitment", "the secret does not match the commitment")


def replay_faults(
    entry: Entry, replay: Replay, start: Position | None, terms: Terms | None
) -> Iterator[Fault]:
    if replay.position != start:
        yield Fault("deal", "the game did not begin from the rebuilt deal")
        return
    if replay.player not in (None, entry.player):
        yield Fault("result", f"the game was played by {replay.player}")
    game = Game(start)
    try:
        game.play_all(replay.moves)
    except IllegalMove as error:
        yield Fault("replay", f"move {game.move_count + 1} is refused ({error.code})")
        return
    if terms and game.undo_count and not terms.undo:
        yield Fault("replay", "the game has an undo, but undo was off")
    if entry.status not in _ENDED or game.won != (entry.status == "won"):
        yield Fault("result", f"listed as {entry.status}, but {'won' if game.won else 'not won'}")
    replayed = {
        "move_count": game.move_count,
        "undo_count": game.undo_count,
        "runs": len(game.position.runs),
        "face_down": game.position.face_down,
        "looked_ahead": game.looked_ahead,
    }
    for name, value in replayed.items():
        if (listed := getattr(entry, name)) != value:
            yield Fault("result", f"{name} is listed as {listed}, but the replay gives {value}")
    yield from _clock_faults(entry, replay, terms.time_limit if terms else None)


def _clock_faults(entry: Entry, replay: Replay, time_limit: int | None) -> Iterator[Fault]:
    times = [0, *replay.times_ms]
    if len(replay.times_ms) != len(replay.moves) or times != sorted(times):
        yield Fault("replay", "the clock does not run forward with one reading a move")
    elapsed, last = entry.elapsed_ms or 0, times[-1]
    if elapsed < last or (entry.status == "won" and elapsed != last):
        yield Fault("result", f"the time is listed as {elapsed} ms; the last move was at {last} ms")
    if time_limit is not None and elapsed > 1000 * time_limit:
        yield Fault("result", f"the time, {elapsed} ms, is over the limit of {time_limit} s")


@dataclass(frozen=True)
class Ranking:
    """With `clean_first`, a win that looked ahead ranks after every win that did not."""

    order: Order = "time"
    clean_first: bool = False

    def merit(self, entry: Entry) -> tuple[int, ...]:
        """Lower is better: wins first, then the others by most runs and fewest face-down cards."""
        if entry.status != "won":
            return 2, -(entry.runs or 0), entry.face_down or 0
        time, moves = entry.elapsed_ms or 0, entry.move_count or 0
        demoted = self.clean_first and entry.looked_ahead
        return (demoted, time, moves) if self.order == "time" else (demoted, moves, time)

    def faults(self, entries: Sequence[Entry], board: str) -> Iterator[Fault]:
        ranks: dict[tuple[int, ...], int] = {}
        for place, earned in enumerate(sorted(map(self.merit, entries)), 1):
            ranks.setdefault(earned, place)
        for entry in entries:
            if entry.rank != (rank := ranks[self.merit(entry)]):
                wrong = f"{entry.player} is ranked {entry.rank}, not {rank}"
                yield Fault("ranking", f"{board}: {wrong}")
        for above, below in pairwise(entries):
            if self.merit(above) > self.merit(below):
                yield Fault("ranking", f"{board}: {above.player} is listed above {below.player}")

    def winner_among(self, results: Sequence[Entry]) -> str | None:
        if len(results) < 2:
            return None
        first, second, *_ = sorted(results, key=self.merit)
        tied = self.merit(first) == self.merit(second)
        return None if tied or not first.move_count else first.player


def repeats(results: Sequence[Entry]) -> Iterator[Fault]:
    players = Counter(entry.player_id for entry in results)
    games = Counter(entry.game for entry in results)
    for entry in results:
        if players[entry.player_id] > 1 or games[entry.game] > 1:
            yield Fault("result", f"{entry.player}: the account or its game is listed twice")
