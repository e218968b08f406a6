from celery import shared_task

from server.accounts.services import follow_ups, letters

#: Its worker is that of the deadlines, so it leaves the rest to the next sweep.
SECONDS = 0.25
MAIL_SECONDS = 20


@shared_task
def follow_up_players() -> None:
    follow_ups.work_on_any(SECONDS)


@shared_task
def send_mail() -> None:
    letters.send_waiting(MAIL_SECONDS)
