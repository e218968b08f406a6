from celery import shared_task

from server.public_events.services import webhooks


@shared_task
def send_webhooks() -> None:
    webhooks.send_due(seconds=5)
