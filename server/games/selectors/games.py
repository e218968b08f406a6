"""Finds games, for those who may see them."""

from django.db.models import QuerySet

from server.accounts.models import Player
from server.core.database import SQLITE
from server.core.errors import ApiError
from server.core.statements import Table, fetch
from server.deals.models import Deal
from server.games.models import Contest, Game
from spider.words import say

_GAME, _PLAYER, _DEAL, _CONTEST = Table(Game), Table(Player), Table(Deal), Table(Contest)
_FIND_GAME = f"""
    SELECT p.username, {_GAME.columns_of("g")}, {_DEAL.columns_of("d")}, {_CONTEST.columns_of("c")}
    FROM {_GAME.name} g
    JOIN {_PLAYER.name} p ON p.id = g.player_id
    JOIN {_DEAL.name} d ON d.id = g.deal_id
    LEFT JOIN {_CONTEST.name} c ON c.id = g.contest_id
    WHERE g.id = %s AND g.player_id = %s
"""
# On SQLite, the transaction itself holds the one write lock.
_LOCK_GAME = _FIND_GAME if SQLITE else f"{_FIND_GAME} FOR NO KEY UPDATE OF g"


def games_in_full() -> QuerySet[Game]:
    """With all that `game_json` reads."""
    return Game.objects.select_related("player", "deal", "contest")


def locked_games() -> QuerySet[Game]:
    return games_in_full().select_for_update(of=["self"], no_key=True)


def own_game(player: Player, game_id: str, *, lock: bool = False) -> Game:
    """With its player, deal and contest. Another player's is `not_found`, like a made-up id."""
    rows = fetch(_LOCK_GAME if lock else _FIND_GAME, game_id, player.id)
    if not rows:
        raise no_such_game()
    values = iter(rows[0])
    player.username = next(values)  # a socket's guest may have signed up since it last looked
    game, deal = _GAME.read(values), _DEAL.read(values)
    assert game is not None
    assert deal is not None
    game.player, game.deal, game.contest = player, deal, _CONTEST.read(values)
    return game


def history(player: Player) -> QuerySet[Game]:
    """Newest first, without practice games in which no move was made."""
    played = games_in_full().filter(player=player).exclude(move_count=0, contest=None)
    return played.order_by("-created_at", "id")


def no_such_game() -> ApiError:
    return ApiError("not_found", say("There is no such game."))
