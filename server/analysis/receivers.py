from django.dispatch import receiver

from server.analysis import requests
from server.analysis.models import Priority
from server.games.models import Game, Status
from server.games.signals import game_ended


@receiver(game_ended)
def find_par(game: Game, **_: object) -> None:
    won = game.status == Status.WON
    requests.find_par(game.deal, Priority.ORDINARY if won else Priority.UNFINISHED_GAME)
