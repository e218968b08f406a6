from celery import shared_task

from server.accounts.services import follow_ups


@shared_task
def follow_up_players() -> None:
    follow_ups.work_on_any(0.25)  # seconds: its worker is that of the deadlines
