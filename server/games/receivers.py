from django.dispatch import receiver

from server.accounts.models import Player
from server.accounts.signals import exporting, player_leaving, standing_changed
from server.games import boards, records


@receiver(standing_changed)
def relist(player: Player, **_: object) -> None:
    boards.relist_player(player)


@receiver(player_leaving)
def unlist(player: Player, **_: object) -> None:
    boards.unlist_player(player)


@receiver(exporting)
def export(player: Player, **_: object) -> dict[str, object]:
    return {**records.records(player), "games": records.exported_games(player)}
