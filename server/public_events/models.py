from django.db import models
from django.utils import timezone


class Happening(models.Model):
    """What was so at one moment. Only the names on its podium are read afresh."""

    class Kind(models.TextChoices):
        DAILY_OPENED = "daily.opened"
        DAILY_CLOSED = "daily.closed"
        DAILY_CORRECTED = "daily.corrected"
        ROUND_OPENED = "round.opened"
        ROUND_CLOSED = "round.closed"
        ROUND_CORRECTED = "round.corrected"
        ROUND_CANCELLED = "round.cancelled"
        TOURNAMENT_FINISHED = "tournament.finished"
        TOURNAMENT_CORRECTED = "tournament.corrected"
        TOURNAMENT_CANCELLED = "tournament.cancelled"

    #: The feed's cursor. It follows the clock, so that none is used again after a restore.
    id = models.BigIntegerField(primary_key=True)
    kind = models.CharField(max_length=24, choices=Kind.choices)
    created_at = models.DateTimeField(default=timezone.now)
    #: The path of its daily's or tournament's page.
    page = models.CharField(max_length=60, db_index=True)
    suits = models.PositiveSmallIntegerField()
    date = models.DateField(null=True, blank=True)
    name = models.TextField(blank=True)
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    #: A list of `payloads.Place`.
    podium = models.JSONField(default=list)
    #: The id of the event whose podium this one replaces.
    corrects = models.BigIntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class PublicEvent(Happening):
    """Anyone may read it."""


class Reader(models.Model):
    """How far a destination has got in its feed."""

    #: The id of the last event that was delivered or given up.
    cursor = models.BigIntegerField()
    #: In a row.
    failures = models.PositiveIntegerField(default=0)
    #: Nothing is sent before this: an attempt is under way, or the last one failed.
    due_at = models.DateTimeField(default=timezone.now)
    #: An attempt is under way, so sweeps must go on until one has stored how it ended.
    sending = models.BooleanField(default=False)
    #: It answered that it is gone, and gets nothing until the operator resumes it.
    stopped = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Webhook(Reader):
    #: Of the address, which may hold a secret and so stays in the settings.
    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return "Webhook"


class Chat(Reader):
    #: Of the address, which is a secret and so stays in the settings.
    digest = models.CharField(primary_key=True, max_length=64)
