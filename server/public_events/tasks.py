from celery import shared_task

from server.public_events.services import delivering

SECONDS = 5


@shared_task
def send_webhooks() -> None:
    """And chat posts, so that one worker looks after every attempt that is under way."""
    delivering.send_due(SECONDS)
