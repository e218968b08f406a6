"""Removes a leaving player's games, or passes them on.

Games in which rivals have a stake pass to a nameless *stand-in*. Were those games to go, deleting
an account would change who won, and would free a place for its owner to take again with the cards
known.
"""

from collections.abc import Iterator

from django.contrib.auth.hashers import make_password

from server.accounts.models import DELETED_PREFIX, Player, name_key
from server.database import writing
from server.games.models import Game
from server.games.selectors.moves import in_batches
from server.games.services import boards
from server.ids import id_from

#: Every other writer waits while a batch is deleted.
MOVES_AT_ONCE = 2_000


def delete_games(player: Player) -> Iterator[None]:
    """Yields after each transaction. The wins leave their boards first, since others see those."""
    yield from boards.unlist_player(player)
    for ids in in_batches(list(player.games.values_list("id", "move_count")), MOVES_AT_ONCE):
        with writing():
            batch = player.games.filter(id__in=ids).order_by("id").select_for_update()
            # A game that ended or was given a seat just now is left for the next round.
            locked = Game.objects.filter(id__in=list(batch.values_list("id", flat=True)))
            locked.filter(league=None, also_ran=None, seats=None).only("id").delete()
        yield


def stand_in_for(player: Player) -> Player:
    """Always the same one for the same player. Call it in a `writing` block."""
    name = DELETED_PREFIX + id_from(player.id)[:10]
    account = {"username": name, "bot": player.bot, "is_active": player.is_active}
    defaults = account | {"password": make_password(None)}
    return Player.objects.get_or_create(name_key=name_key(name), defaults=defaults)[0]


def hand_over(game: Game, stand_in: Player) -> None:
    """The game must be locked, and have ended or be past its deadline."""
    game.player = stand_in
    game.save(update_fields=["player"])
    boards.relist(game)
