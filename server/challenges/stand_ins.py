"""Nameless players who take over a deleted account's games in sealed challenges.

Were those games to go, deleting an account would change who won, and would free a seat for its
owner to take again with the cards known.
"""

import secrets

from django.db.models import Exists, OuterRef

from server.accounts.models import Player
from server.challenges.models import Seat
from server.games import boards

#: Nobody can register such a name, since names have no spaces.
_PREFIX = "Deleted "


def is_stand_in(player: Player) -> bool:
    return player.username.startswith(_PREFIX)


def take_over(player: Player) -> Player | None:
    """The stand-in, if any rival has a stake in the player's games. Those must be locked."""
    rivals = Seat.objects.filter(challenge=OuterRef("challenge"), strength="").exclude(
        player=player
    )
    seats = player.seats.filter(Exists(rivals), challenge__ranked=True, game__isnull=False)
    game_ids = list(seats.values_list("game_id", flat=True))
    if not game_ids:
        return None
    name = _PREFIX + secrets.token_hex(5)
    stand_in = Player(username=name, bot=player.bot, is_active=player.is_active)
    stand_in.set_unusable_password()
    stand_in.save()
    player.seats.filter(game_id__in=game_ids).update(player=stand_in)
    player.games.filter(id__in=game_ids).update(player=stand_in)
    boards.relist_player(stand_in)
    return stand_in
