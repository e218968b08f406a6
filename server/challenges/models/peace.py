"""Whom a player wants to hear from."""

from django.db import models
from django.utils import timezone

from server.accounts.models import Player


class Senders(models.TextChoices):
    ANYONE = "anyone"
    REGISTERED = "registered"
    #: Those with whom the player has played a challenge, or shares a club.
    KNOWN = "known"
    NOBODY = "nobody"


class InvitationChoice(models.Model):
    """A player who has no row takes invitations from the default."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    senders = models.CharField(max_length=10, choices=Senders.choices, default=Senders.REGISTERED)


class Block(models.Model):
    """Nothing that `blocked` is shown may depend on it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="blocked_once")]
