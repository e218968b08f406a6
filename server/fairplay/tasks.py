from celery import shared_task

from server.fairplay.services import queue


@shared_task
def screen_games() -> None:
    from server.fairplay.services import screening  # numpy, which beat and the web do without

    queue.work(screening.screen, seconds=2)
