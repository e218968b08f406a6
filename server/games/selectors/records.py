"""A player's records, kept apart for each suit count. Set-up games are in none of them."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, TypedDict

from django.db.models import Count, Max, Min, Q
from django.db.models.functions import Coalesce

from server.accounts.models import Player
from server.games.models import Status
from server.games.models.eligibility import Use, counting_for
from server.games.selectors.games import history
from spider.cards import SUIT_COUNTS

#: The games that count as their player's wins.
WINS = Q(status=Status.WON) & counting_for(Use.WINS)
_BESTS = Q(status=Status.WON) & counting_for(Use.BESTS)


class RecordJson(TypedDict):
    suits: int
    games: Annotated[int, "Contests entered, and practice games with at least one move."]
    ended: Annotated[int, "How many of those are no longer under way."]
    wins: int
    assisted_wins: Annotated[int, "How many of the wins had help. They set no best."]
    best_ms: int | None
    fewest_moves: int | None
    streak: Annotated[
        int, "Wins in a row. A self-timed game that was left for a later one breaks it."
    ]
    best_streak: int


class RecordsJson(TypedDict):
    records: list[RecordJson]


def records(player: Player) -> RecordsJson:
    return {"records": [_record(player, suits) for suits in SUIT_COUNTS]}


def _record(player: Player, suits: int) -> RecordJson:
    games = history(player).filter(deal__suits=suits, deal__layout="")
    totals = games.aggregate(
        games=Count("id"),
        ended=Count("ended_at"),
        wins=Count("id", filter=WINS),
        aided=Count("id", filter=WINS & Q(assisted=True)),
        best_ms=Min("clock_ms", filter=_BESTS),
        fewest=Min("move_count", filter=_BESTS),
        latest=Max("created_at", filter=Q(ended_at__isnull=False)),
    )
    counted = Q(ended_at__isnull=False)
    if totals["latest"]:  # left for a later one, a game is no win so far
        counted |= Q(self_timed=True, created_at__lt=totals["latest"])
    in_order = games.filter(counted).order_by(Coalesce("ended_at", "created_at"))
    streak, best = _streaks(in_order.annotate(is_win=WINS).values_list("is_win", flat=True))
    return {
        "suits": suits,
        "games": totals["games"],
        "ended": totals["ended"],
        "wins": totals["wins"],
        "assisted_wins": totals["aided"],
        "best_ms": totals["best_ms"],
        "fewest_moves": totals["fewest"],
        "streak": streak,
        "best_streak": best,
    }


def _streaks(wins: Iterable[bool]) -> tuple[int, int]:
    """The last run of wins (0 if the last game was no win), and the longest."""
    lengths = [0, *(sum(group) for _, group in groupby(wins))]
    return lengths[-1], max(lengths)
