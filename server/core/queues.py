"""A table as a queue of jobs. A restart loses none, and no two workers have the same one."""

from datetime import timedelta
from typing import Final, TypeVar

from django.db import models
from django.db.models import F, QuerySet
from django.utils import timezone

from server.core.database import writing

#: How long a worker has before its job is offered again. A job that is done twice is harmless.
LEASE: Final = timedelta(seconds=60)
#: A job that keeps failing, or killing its worker, is given up.
MAX_ATTEMPTS: Final = 3


class Queued(models.Model):
    #: When a worker may take it, or take it over from one that died. Null once it is done.
    due_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def is_hopeless(self) -> bool:
        return self.attempts > MAX_ATTEMPTS


Row = TypeVar("Row", bound=Queued)


def claim(jobs: QuerySet[Row]) -> Row | None:
    """The first of these that is due, leased to the caller, with this attempt counted.

    The choice is made outside the write lock, and made again if another worker was quicker.
    """
    while job := jobs.filter(due_at__lte=(now := timezone.now())).first():
        same = jobs.model._default_manager.filter(pk=job.pk, due_at=job.due_at)
        with writing():
            if same.update(due_at=now + LEASE, attempts=F("attempts") + 1):
                job.attempts += 1
                return job
    return None
