"""Follows a guest's games to the account that they log in to."""

from server.accounts.models import Player
from server.core.database import writing
from server.fairplay.models import Sitting


@writing()
def follow_games(guest: Player, player: Player) -> None:
    """The browser that was noted for such a game stays with it."""
    moved = Sitting.objects.filter(player=guest, contest__games__player=player)
    unnoted = moved.exclude(contest__in=Sitting.objects.filter(player=player).values("contest"))
    ids = unnoted.exclude(contest__games__player=guest).values_list("id", flat=True)
    Sitting.objects.filter(id__in=list(ids)).update(player=player)
