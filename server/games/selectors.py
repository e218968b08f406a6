"""Finds games, for those who may see them."""

from django.db.models import QuerySet

from server.accounts.models import Player
from server.errors import ApiError
from server.games import store
from server.games.models import Game


def games() -> QuerySet[Game]:
    """With all that `game_json` reads."""
    return Game.objects.select_related("player", "deal", "contest")


def locked_games() -> QuerySet[Game]:
    return games().select_for_update(of=["self"], no_key=True)


def own_game(player: Player, game_id: str, *, lock: bool = False) -> Game:
    """Another player's game is `not_found`, like one that does not exist."""
    if game := store.find_game(game_id, player.id, lock=lock):
        return game
    raise no_such_game()


def history(player: Player) -> QuerySet[Game]:
    """Newest first, without practice games in which no move was made."""
    played = games().filter(player=player).exclude(move_count=0, contest=None)
    return played.order_by("-created_at", "id")


def no_such_game() -> ApiError:
    return ApiError("not_found", "There is no such game.")
