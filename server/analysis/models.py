from django.db import models
from django.db.models import Q
from django.utils import timezone

from server.accounts.models import Player
from server.core.queues import Queued
from server.deals.models import Deal
from server.games.models import Game, packing
from spider import Position


class Kind(models.TextChoices):
    PAR = "par"
    GRADE = "grade"
    REVIEW = "review"
    OUTLOOK = "outlook"
    COACH = "coach"


class Priority(models.IntegerChoices):
    """The highest goes first."""

    UNFINISHED_GAME = 0
    ORDINARY = 1
    DAILY = 2


class Analysis(models.Model):
    """A position that a player has asked about. The answer is the result of its `job`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="analyses", db_index=False)
    #: As `packing` writes it. Any card that is out of sight may be unknown.
    table = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    #: The hint and the chance, which are ready before the verdict.
    advice = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "table"], name="one_analysis_a_position"),
        ]

    @property
    def position(self) -> Position:
        return packing.unpack_position(self.table)


class Job(Queued):
    """A search that is wanted, under way or done. This table, not the broker, is the queue."""

    kind = models.CharField(max_length=7, choices=Kind.choices)
    #: Par and grade are about a deal, and store their answers on it.
    deal = models.ForeignKey(Deal, models.CASCADE, null=True, related_name="jobs", db_index=False)
    #: The other kinds are about a game, after `move_count` moves.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="jobs", db_index=False)
    move_count = models.PositiveIntegerField(default=0)
    #: An outlook may be about a position on the analysis board instead.
    analysis = models.OneToOneField(Analysis, models.CASCADE, null=True, related_name="job")
    asked_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="jobs", db_index=False
    )
    priority = models.PositiveSmallIntegerField(choices=Priority.choices, default=Priority.ORDINARY)
    created_at = models.DateTimeField(default=timezone.now)

    due_at = models.DateTimeField(null=True, default=timezone.now)
    progress = models.FloatField(default=0)
    finished_at = models.DateTimeField(null=True)
    #: Null in a finished job that failed.
    result = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "kind"], name="one_job_a_deal"),
            models.UniqueConstraint(fields=["game", "kind"], name="one_job_a_game"),
        ]
        indexes = [
            models.Index(
                fields=["kind", "-priority", "id"],
                condition=Q(finished_at__isnull=True),
                name="jobs_to_do",
            ),
            models.Index(fields=["asked_by", "created_at"], name="jobs_of_player"),
        ]

    @property
    def failed(self) -> bool:
        return self.finished_at is not None and self.result is None

    @property
    def outdated(self) -> bool:
        """Whether it is a report by a coach that did not yet name the move or the mistake."""
        return self.kind == Kind.COACH and self.result is not None and "mistakes" not in self.result

    @property
    def topic(self) -> str | None:
        """Where its progress is announced, if a socket can follow it."""
        followed = self.kind in (Kind.REVIEW, Kind.COACH)
        return job_topic(self.kind, self.game_id) if followed and self.game_id else None


def job_topic(kind: str, game_id: str) -> str:
    return f"{kind}.{game_id}"
