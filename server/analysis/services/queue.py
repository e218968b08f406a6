"""Hands jobs to workers, one worker at a time, and keeps what they find."""

import logging
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from server.analysis.models import Job, Kind
from server.core.database import writing
from server.realtime.announcing import announce

logger = logging.getLogger(__name__)

#: Longer than any search takes. Should one outlast it, the job is merely done twice.
LEASE = timedelta(seconds=60)
#: A job that keeps failing, or killing its worker, is given up.
MAX_ATTEMPTS = 3
#: How far back a player's searches count against them in the queue.
SHARED_OVER = timedelta(minutes=10)

Search = Callable[[Job], Mapping[str, object]]


def run_next(searches: Mapping[Kind, Search], *order: str) -> bool:
    """Do the first waiting job of these kinds. Returns whether there was one.

    `order` may name `served`: how many searches the job's player has had lately.
    """
    job = _claim(list(searches), order)
    if job is None:
        return False
    if job.attempts > MAX_ATTEMPTS:
        logger.error("A %s job failed %d times and is given up", job.kind, MAX_ATTEMPTS)
        record(job, finished_at=timezone.now())
    else:
        result = searches[Kind(job.kind)](job)
        record(job, result=result, progress=1, finished_at=timezone.now())
    return True


@writing()
def record(job: Job, **fields: object) -> None:
    """The job may have been replaced or deleted meanwhile, and then nothing happens."""
    Job.objects.filter(id=job.id).update(**fields)
    if job.topic:
        announce(job.topic)


def _claim(kinds: list[Kind], order: tuple[str, ...]) -> Job | None:
    """The choice is made outside the write lock, and made again if another worker was quicker."""
    while True:
        now = timezone.now()
        waiting = Job.objects.filter(kind__in=kinds, finished_at=None).exclude(leased_until__gt=now)
        job = waiting.annotate(served=_served_lately(now)).order_by(*order).first()
        if job is None:
            return None
        job.attempts += 1
        with writing():
            if waiting.filter(id=job.id).update(leased_until=now + LEASE):
                record(job, attempts=job.attempts)
                return job


def _served_lately(now: datetime) -> Coalesce:
    lately = Job.objects.filter(asked_by=OuterRef("asked_by"), created_at__gt=now - SHARED_OVER)
    begun = lately.filter(attempts__gt=0).values("asked_by").annotate(count=Count("id"))
    return Coalesce(Subquery(begun.values("count")), 0)
