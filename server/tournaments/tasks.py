from celery import shared_task

from server.tournaments.models import Tournament
from server.tournaments.services import lifecycle


@shared_task
def advance_tournaments() -> None:
    lifecycle.catch_up(Tournament.objects.all())
