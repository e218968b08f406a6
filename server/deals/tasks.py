from celery import shared_task

from server.deals.services import pool


@shared_task
def stock_pool() -> None:
    pool.stock(seconds=2)
