from celery import shared_task

from server.games import playing
from server.games.models import Game


@shared_task
def expire_games() -> None:
    playing.expire_overdue(Game.objects.all())
