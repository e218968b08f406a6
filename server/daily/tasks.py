from celery import shared_task

from server.daily import services


@shared_task
def publish_dailies() -> None:
    services.publish_today()
