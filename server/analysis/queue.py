"""Hands jobs to workers, one worker at a time, and keeps what they find."""

import logging
from collections.abc import Callable, Mapping
from datetime import timedelta

from django.utils import timezone

from server.analysis.models import Job, Kind, review_topic
from server.database import writing
from server.live.announcing import announce

logger = logging.getLogger(__name__)

#: Longer than any search takes. Should one outlast it, the job is merely done twice.
LEASE = timedelta(seconds=60)
#: A job that keeps failing, or killing its worker, is given up.
MAX_ATTEMPTS = 3

Search = Callable[[Job], Mapping[str, object]]


def run_next(searches: Mapping[Kind, Search], *order: str) -> bool:
    """Do the first waiting job of these kinds. Returns whether there was one."""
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
    if job.game_id and job.kind == Kind.REVIEW:
        announce(review_topic(job.game_id))


def _claim(kinds: list[Kind], order: tuple[str, ...]) -> Job | None:
    now = timezone.now()
    waiting = Job.objects.filter(kind__in=kinds, finished_at=None).exclude(leased_until__gt=now)
    if not waiting.exists():  # the usual answer, which needs no write lock
        return None
    with writing():
        job = waiting.select_for_update(skip_locked=True).order_by(*order).first()
        if job:
            job.attempts += 1
            record(job, leased_until=now + LEASE, attempts=job.attempts)
    return job
