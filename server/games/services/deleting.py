"""Removes practice games, and a leaving player's games, or passes those on.

Games in which rivals have a stake pass to a nameless *stand-in*. Were those games to go, deleting
an account would change who won, and would free a place for its owner to take again with the cards
known.
"""

from collections.abc import Iterator

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet

from server.accounts.models import DELETED_PREFIX, Player, name_key
from server.core.database import writing
from server.core.errors import ApiError
from server.core.keyed_ids import id_from
from server.deals.services import deals
from server.games.models import Game
from server.games.selectors.games import own_game
from server.games.selectors.moves import in_batches
from server.games.services import boards, storage
from server.realtime.announcing import announce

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
            deal_ids = list(locked.values_list("deal", flat=True))
            locked.filter(league=None, also_ran=None, seats=None).only("id").delete()
            deals.forget_unused(deal_ids)
        yield


def delete_practice_game(player: Player, game_id: str) -> None:
    """Raises `not_found` or `in_contest`."""
    own_game(player, game_id)
    if not delete_practice(player.games.filter(id=game_id)):
        raise ApiError("in_contest")


@writing()
def delete_practice(games: QuerySet[Game]) -> int:
    """Those of one player's `games` that are in no contest. Returns how many that was."""
    ids = list(games.select_for_update(of=["self"]).order_by("id").values_list("id", flat=True))
    alone = Game.objects.filter(id__in=ids, contest=None, seats=None)
    rows = list(alone.values_list("id", "player", "deal", "move_count"))
    if rows:
        ids, players, deal_ids, move_counts = map(list, zip(*rows, strict=True))
        storage.release(players[0], move_counts)
        Game.objects.filter(id__in=ids).only("id").delete()
        deals.forget_unused(deal_ids)
        announce(*(Game(id=id).topic for id in ids))
    return len(rows)


def stand_in_for(player: Player) -> Player:
    """Always the same one for the same player. Call it in a `writing` block."""
    name = DELETED_PREFIX + id_from(player.id)[:10]
    account = {"username": name, "bot": player.bot, "is_active": player.is_active}
    defaults = account | {"password": make_password(None)}
    return Player.objects.get_or_create(name_key=name_key(name), defaults=defaults)[0]


def hand_over(game: Game, heir: Player) -> None:
    """The game must be locked. A stand-in takes only one that has ended or is past its deadline."""
    game.player = heir
    game.save(update_fields=["player"])
    boards.relist(game)
    announce(game.topic)
