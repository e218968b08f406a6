from celery import shared_task

from server.clubs.services.chats import forget_old_events
from server.fairplay.services.forgetting import forget_closed_contests
from server.operations.services import cleanup

#: For each part. Its worker is that of the deadlines, so it leaves the rest to the next sweep.
SECONDS = 0.25


@shared_task
def clean_up() -> None:
    cleanup.remove_expired()
    cleanup.remove_abandoned_guests(seconds=SECONDS)
    cleanup.remove_guests_abandoned_games(seconds=SECONDS)
    forget_old_events()
    forget_closed_contests(seconds=SECONDS)
