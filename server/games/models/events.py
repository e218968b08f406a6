from django.db import models
from django.db.models import Q
from django.utils import timezone

from server.games.models.contests import Contest
from server.games.models.games import Game


class Event(models.Model):
    """A change that other apps follow up. It is stored in the change's own transaction."""

    class Kind(models.TextChoices):
        #: It was won, resigned or expired.
        GAME_ENDED = "game_ended"
        #: The game's result was held, approved, voided or restored.
        RESULT_CHANGED = "result_changed"
        CONTEST_CLOSED = "contest_closed"
        #: The closed contest's podium is to be published, or may have changed since it was.
        PODIUM_DUE = "podium_due"

    kind = models.CharField(max_length=16, choices=Kind.choices)
    contest = models.ForeignKey(
        Contest, models.CASCADE, null=True, related_name="events", db_index=False
    )
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="events")
    created_at = models.DateTimeField(default=timezone.now)
    #: When it is next to be given to its followers; null once they have had it.
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["contest"], condition=Q(kind="contest_closed"), name="closed_once"
            ),
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="events_due"),
        ]
