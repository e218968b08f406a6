"""Two sweeps on two queues: a player waits for the first, and nobody for the second."""

from celery import shared_task

from server.analysis.models import Kind
from server.analysis.services import board, jobs, queue


@shared_task
def review_games() -> None:
    """The analysis board and the games take turns, so that neither can starve the other."""
    board.forget_old()
    board.take_turn()
    kinds: dict[Kind, queue.Search] = {
        Kind.REVIEW: jobs.review,
        Kind.OUTLOOK: jobs.outlook,
        Kind.COACH: jobs.coach,
    }
    queue.run_next(kinds, "served", "id")


@shared_task
def rate_deals() -> None:
    """Newest first: behind a backlog, the player who has just finished is the one looking."""
    kinds = {Kind.PAR: jobs.par, Kind.GRADE: jobs.grade}
    queue.run_next(kinds, "-priority", "served", "-kind", "-id")
