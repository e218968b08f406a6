from datetime import date, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from server.accounts.models import Player
from server.core.errors import ApiError
from server.core.statements import Table, fetch
from server.daily.models import Daily
from server.games.models import Contest, Game
from server.games.models.eligibility import league_of
from server.games.selectors.also_rans import AlsoRans
from server.games.selectors.leaderboards import Leaderboard
from server.games.selectors.records import WINS
from spider.cards import SUIT_COUNTS
from spider.words import say

# This is written out, since every inbox reads it.
_UNDER_WAY = f"""
    SELECT g.id, (SELECT page FROM {Table(Contest).name} WHERE id = g.contest_id)
    FROM {Table(Game).name} g
    WHERE g.player_id = %s AND g.ended_at IS NULL
        AND g.contest_id IN (SELECT contest_id FROM {Table(Daily).name} WHERE date >= %s)
"""


class Streak(NamedTuple):
    """Days in a row with a win. Today does not break it until it is over."""

    current: int
    best: int


def published() -> QuerySet[Daily]:
    dailies = Daily.objects.filter(date__lte=timezone.localdate())
    return dailies.select_related("contest__deal").order_by("-date", "suits")


def daily_of(day: date, suits: int) -> Daily:
    if daily := published().filter(date=day, suits=suits).first():
        return daily
    if day == timezone.localdate():
        raise ApiError("not_ready", say("Today's deal is still being proven winnable."))
    raise ApiError("not_found", say("There is no daily for that day."))


def streak(player: Player, suits: int | None = None) -> Streak:
    wins = _daily_wins(player)
    lengths = _lengths({day for day, won_at in wins if suits in (None, won_at)})
    today = timezone.localdate()
    current = lengths.get(today) or lengths.get(today - timedelta(days=1), 0)
    return Streak(current, max(lengths.values(), default=0))


def streaks_by_day(player: Player) -> dict[int, dict[date, int]]:
    """For each suit count and each day won, how long the player's streak was on that day."""
    wins = _daily_wins(player)
    return {
        suits: _lengths({day for day, won_at in wins if won_at == suits}) for suits in SUIT_COUNTS
    }


def _daily_wins(player: Player) -> list[tuple[date, int]]:
    wins = player.games.filter(WINS, contest__daily__isnull=False)
    return list(wins.values_list("contest__daily__date", "contest__daily__suits"))


def _lengths(days: set[date]) -> dict[date, int]:
    lengths: dict[date, int] = {}
    for day in sorted(days):
        lengths[day] = lengths.get(day - timedelta(days=1), 0) + 1
    return lengths


def leaders(contest: Contest, game: Game) -> list[tuple[int, Game]]:
    """The first two in the standings of the game's league."""
    league = league_of(game.player)
    wins = Leaderboard(contest, league).page(2)
    won = [(rank, each) for rank, win in wins for each in Game.objects.filter(id=win.id)]
    return [*won, *AlsoRans(contest, league, len(wins)).page(2 - len(wins), 0)]


def under_way(player: Player) -> list[tuple[str, str]]:
    """The id and the page of each daily's game that the player has not ended."""
    since = connection.ops.adapt_datefield_value(timezone.localdate() - timedelta(days=1))
    return [(id, page) for id, page in fetch(_UNDER_WAY, player.id, since)]
