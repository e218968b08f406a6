"""Two sweeps on two queues: a player waits for the first, and nobody for the second."""

from celery import shared_task

from server.analysis.models import Kind
from server.analysis.services import queue


@shared_task
def review_games() -> None:
    from server.analysis.services import (
        searches,  # numba, which beat and the clock's worker do without
    )

    kinds: dict[Kind, queue.Search] = {
        Kind.REVIEW: searches.review,
        Kind.OUTLOOK: searches.outlook,
        Kind.COACH: searches.coach,
    }
    queue.run_next(kinds, "served", "id")


@shared_task
def rate_deals() -> None:
    """Newest first: behind a backlog, the player who has just finished is the one looking."""
    from server.analysis.services import searches

    kinds = {Kind.PAR: searches.par, Kind.GRADE: searches.grade}
    queue.run_next(kinds, "-priority", "served", "-kind", "-id")
