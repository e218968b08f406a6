from celery import shared_task

from server.accounts.services import follow_ups

#: Its worker is that of the deadlines, so it leaves the rest to the next sweep.
SECONDS = 0.25


@shared_task
def follow_up_players() -> None:
    follow_ups.work_on_any(SECONDS)
