from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q

from server.deals.models import Deal


class Mode(models.TextChoices):
    """Whether everyone plays on one clock, or each when they like."""

    RACE = "race"
    ASYNC = "async"


class Phase(models.TextChoices):
    """The `status` of a challenge, a tournament or a round in the API."""

    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Contest(models.Model):
    """One deal, one attempt for each entrant, no pause and no help.

    Every kind of contest has one of these rows, and adds only what is its own: a daily its date,
    a challenge its seats. Only `server.games.services.contests` changes the row.
    """

    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        OPEN = "open"
        CLOSED = "closed"
        CANCELLED = "cancelled"

    #: The name of its `ContestKind`, and the path of its page.
    kind = models.CharField(max_length=12)
    page = models.CharField(max_length=60)
    #: Announced when it opens or closes, when one of its games ends, and when its board changes.
    topic = models.CharField(max_length=60)
    #: Whether every start and move is announced too.
    live_progress = models.BooleanField(default=False)

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="contests")
    #: Its deal was sealed when it was made. Otherwise it is a friendly.
    ranked = models.BooleanField(default=False)
    #: A backup was restored while it was not over, so its deal may be known. No game is ranked that
    #: had not ended by then.
    exposed = models.BooleanField(default=False)
    #: A win that looked ahead ranks after every win that did not.
    clean_first = models.BooleanField(default=False)
    undo = models.BooleanField(default=True)
    #: The seconds that each game may take.
    time_limit = models.PositiveIntegerField(null=True, blank=True)
    #: How many may enter. With a limit, it closes as soon as all who can play have played.
    capacity = models.PositiveSmallIntegerField(null=True, blank=True)
    #: A game that was played beforehand on the same deal, and stands as one entrant's attempt.
    carried_game = models.ForeignKey(
        "games.Game", models.SET_NULL, null=True, blank=True, related_name="carried_into"
    )

    status = models.CharField(max_length=9, choices=Status.choices, default=Status.SCHEDULED)
    #: These three are null while a scheduled contest has no start yet.
    opens_at = models.DateTimeField(null=True, blank=True)
    entry_closes_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    #: When it closed, which may be before `closes_at`, or was cancelled.
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["page"], name="contests_by_page"),
            models.Index(
                fields=["closes_at"], condition=Q(closed_at__isnull=True), name="contests_to_close"
            ),
        ]

    def __str__(self) -> str:
        return self.page

    @property
    def ranks_new_games(self) -> bool:
        return self.ranked and not self.exposed

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.CLOSED

    @property
    def is_over(self) -> bool:
        """It has closed, or was cancelled."""
        return self.closed_at is not None

    def is_due(self, now: datetime) -> bool:
        """Whether its time is up, and it has not been closed yet."""
        return self.is_open and self.closes_at is not None and now >= self.closes_at

    def takes_entrants(self, now: datetime) -> bool:
        return self.is_open and self.entry_closes_at is not None and now < self.entry_closes_at

    def deadline_from(self, start: datetime) -> datetime:
        """The deadline of a game that begins at `start`."""
        assert self.closes_at is not None
        if self.time_limit is None:
            return self.closes_at
        return min(self.closes_at, start + timedelta(seconds=self.time_limit))
