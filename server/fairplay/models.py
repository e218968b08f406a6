from django.db import models
from django.db.models import Q
from django.utils import timezone

from server.accounts.models import MAX_REASON_LENGTH, Player
from server.core.queues import Queued
from server.games.models import Contest, Game
from server.ids import ID_LENGTH


class Screening(Queued):
    """The job of screening a ranked game, and the game's part in its player's record."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="screening")
    #: A person's win, which is on a board while it waits, goes ahead of other games.
    urgent = models.BooleanField(default=False)

    #: How many of the game's moves have had their milestones stored.
    moves_traced = models.PositiveIntegerField(null=True)

    #: The game's foresight over its first `moves_counted` moves.
    foresight = models.FloatField(null=True)
    moves_counted = models.PositiveIntegerField(null=True)
    #: The player's foresight over all their ranked games, when this one was screened.
    record = models.FloatField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="screens_due"),
        ]


class Case(models.Model):
    """What stands against a result that has had a sign or a report, or been voided."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="case")
    #: What holds the result, and is published when its contest closes. Each is from `stored_signs`.
    signs = models.JSONField(default=list)
    #: Sentences that only queue the result, and that only operators see.
    flags = models.JSONField(default=list)
    #: What the operator wrote to the player on voiding the result.
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    #: The player has not looked at the latest ruling.
    unseen = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["game"], condition=Q(unseen=True), name="cases_unseen")]

    def __str__(self) -> str:
        return f"{self.game.player} in {self.game.contest}"


class Matter(models.Model):
    """A row of the review queue. It stays, with its reports, once it has been handled."""

    class Kind(models.TextChoices):
        RESULT = "result"
        PLAYER = "player"
        CLUB = "club"
        TOURNAMENT = "tournament"

    #: That of the game, player, club or tournament.
    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    case = models.OneToOneField(Case, models.CASCADE, null=True, related_name="matter")
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="+")
    #: A club's or a tournament's, when it was last reported.
    name = models.TextField(blank=True)
    #: Null once it has been handled, until something new is said against it.
    queued_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = "matter to review"
        verbose_name_plural = "review queue"

    def __str__(self) -> str:
        return str(self.case or self.player or self.name)


class Report(models.Model):
    matter = models.ForeignKey(Matter, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    #: The name as it then was, if that is what is reported.
    name = models.TextField(blank=True, default="")
    created_at = models.DateTimeField(default=timezone.now)


class Milestone(models.Model):
    """A table at which a card was turned or dealt, with the first screened game to have had it."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+", db_index=False)
    #: A hash of the table.
    key = models.BigIntegerField()
    #: It outlives the game, so that deleting a rehearsal does not hide it.
    game = models.ForeignKey(
        Game, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    reached_at = models.DateTimeField()
    #: The move that led to it was taken back.
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "key"], name="one_first_game")]


class Sitting(models.Model):
    """The browser in which a player came to a contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+", db_index=False)
    #: Null once the account has been deleted. `began_at` then says when its attempt began.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    began_at = models.DateTimeField(null=True)
    #: Made from its cookie and the contest, so that it cannot be followed from one to the next.
    browser = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "player"], name="one_sitting")]
        indexes = [models.Index(fields=["contest", "browser"], name="sittings_by_browser")]
