"""Two sweeps on two queues: a player waits for the first, and seldom for the second."""

from celery import shared_task

from server.puzzles.services import from_games, pool


@shared_task
def search_games() -> None:
    from_games.search_next()


@shared_task
def stock_puzzles() -> None:
    pool.stock()
