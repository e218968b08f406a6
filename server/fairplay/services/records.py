"""Adds foresight up over a player's ranked games. It needs numpy, so only workers import it."""

from typing import Final

from django.db.models import Q

from server import searches
from server.accounts.models import Player
from server.core.database import writing
from server.fairplay.models import Screening
from server.games.selectors.games import games_in_full, locked_games
from server.games.selectors.moves import moves_and_times
from server.searches import work
from spider.screen import Sign
from spider.screen.foresight import SUSPECT_FORESIGHT, record_foresight
from spider.screen.signs import one_in

#: Only the latest this many games are read. Leaving out older ones can only lower a record.
LATEST_GAMES: Final = 1_000
#: How many other games one screen brings up to date.
CAUGHT_UP_AT_ONCE: Final = 10


def record_of(player: Player) -> float | None:
    """None if too many of their games are behind. The next screen goes on from there.

    Unfinished games count as they stand, all read at one moment. Otherwise a game would count
    sooner or later according to its cards, and the bound for honest players would not hold.
    """
    ranked = player.games.filter(ranked=True).order_by("created_at", "id")
    first = ranked.filter(Q(screening__isnull=False) | Q(ended_at=None)).first()
    if first is None:
        return None
    games = ranked.filter(created_at__gte=first.created_at)
    earlier = max(0, games.count() - LATEST_GAMES)
    rows = games.values_list("id", "move_count", "screening__moves_counted", "screening__foresight")
    values, caught_up = [], 0
    for game_id, move_count, counted, value in rows[earlier:]:
        if counted != move_count:
            if (caught_up := caught_up + 1) > CAUGHT_UP_AT_ONCE:
                return None
            value = _catch_up(game_id, move_count)
        if value is None:
            return None
        values.append(value)
    return record_foresight(values, earlier)


def signs(game_foresight: float, record: float | None) -> list[Sign]:
    """Only a game that adds to a suspect record is held for it.

    The message leaves the figure out, since games on deals that are still sealed went into it.
    """
    if record is None or record < SUSPECT_FORESIGHT or game_foresight <= 0:
        return []
    return [Sign("record", {"odds": one_in(SUSPECT_FORESIGHT)})]


@writing()
def count(game_id: str, value: float, moves: int) -> None:
    if locked_games().filter(id=game_id).first():  # or its player has just been deleted
        counted = {"foresight": value, "moves_counted": moves}
        Screening.objects.update_or_create(game_id=game_id, defaults=counted)


def _catch_up(game_id: str, move_count: int) -> float | None:
    game = games_in_full().filter(id=game_id).first()
    if game is None:
        return None
    value = searches.run(work.foresight, game.deal.start(), moves_and_times(game, move_count)[0])
    count(game_id, value, move_count)
    return value
