from django.db import models

from server.accounts.models import Player
from server.core.ratings import Rated


class Rating(Rated):
    """openskill's belief about a player at one suit count."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    suits = models.PositiveSmallIntegerField()
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "suits"], name="one_rating_a_suit_count"),
        ]
        indexes = [models.Index(fields=["suits", "-points"], name="ladder")]

    @property
    def races(self) -> int:
        return self.wins + self.draws + self.losses
