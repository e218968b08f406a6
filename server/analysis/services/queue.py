"""Hands jobs to workers, one worker at a time, and keeps what they find."""

import logging
from collections.abc import Callable, Mapping
from datetime import timedelta

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from server.analysis.models import Job, Kind
from server.core.database import writing
from server.core.queues import MAX_ATTEMPTS, claim
from server.realtime.announcing import announce

logger = logging.getLogger(__name__)

#: How far back a player's searches count against them in the queue.
SHARED_OVER = timedelta(minutes=10)

Search = Callable[[Job], Mapping[str, object]]


def run_next(searches: Mapping[Kind, Search], *order: str, board: bool = False) -> bool:
    """Do the first waiting job of these kinds. Returns whether there was one.

    The analysis board's jobs have a line of their own. `order` may name `served`: how many searches
    the job's player has had lately in that line.
    """
    line = Job.objects.filter(analysis__isnull=not board)
    waiting = line.filter(kind__in=searches, finished_at=None)
    job = claim(waiting.annotate(served=_served_lately(line)).order_by(*order))
    if job is None:
        return False
    if job.is_hopeless:
        logger.error("A %s job failed %d times and is given up", job.kind, MAX_ATTEMPTS)
        record(job, due_at=None, finished_at=timezone.now())
    else:
        record(job, progress=0)
        result = searches[Kind(job.kind)](job)
        record(job, result=result, progress=1, due_at=None, finished_at=timezone.now())
    return True


@writing()
def record(job: Job, **fields: object) -> None:
    """The job may have been replaced or deleted meanwhile, and then nothing happens."""
    Job.objects.filter(id=job.id).update(**fields)
    if job.topic:
        announce(job.topic)


def _served_lately(line: QuerySet[Job]) -> Coalesce:
    since = timezone.now() - SHARED_OVER
    lately = line.filter(asked_by=OuterRef("asked_by"), created_at__gt=since)
    begun = lately.filter(attempts__gt=0).values("asked_by").annotate(count=Count("id"))
    return Coalesce(Subquery(begun.values("count")), 0)
