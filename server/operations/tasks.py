from celery import shared_task

from server.fairplay.services.forgetting import forget_closed_contests
from server.operations.services import cleanup


@shared_task
def clean_up() -> None:
    cleanup.remove_expired()
    cleanup.remove_abandoned_guests(seconds=10)
    cleanup.remove_guests_abandoned_games(seconds=10)
    forget_closed_contests(seconds=10)
