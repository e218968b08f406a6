import json

from django.db import models
from django.db.models import Q

import spider
from server.core.errors import ApiError


class Shelf(models.TextChoices):
    """Where a deal waits before it is used."""

    CONTEST = "contest", "sealed, and won by the solver"
    DAILY = "daily", "sealed, and won by the built-in player too"
    PRACTICE = "practice", "open, and won by the solver"
    PROOF = "proof", "open, and waiting for the solver"


#: How many deals of each suit count to keep. Of equally bare shelves, the first is stocked first.
STOCK = {Shelf.CONTEST: 20, Shelf.PRACTICE: 20, Shelf.DAILY: 3}


class Deal(models.Model):
    """An open deal has a `number`; a sealed one has a `secret` and its `commitment`.

    One that a player has set up has only its `layout`, and is open too.
    """

    suits = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField(null=True, blank=True)
    secret = models.CharField(max_length=64, blank=True)
    commitment = models.CharField(max_length=64, blank=True)
    #: The first position, in JSON.
    layout = models.TextField(blank=True, default="")
    #: Set when its contest closes, and never cleared. From then on the secret is public.
    unsealed_at = models.DateTimeField(null=True, blank=True)
    shelf = models.CharField(max_length=8, choices=Shelf.choices, null=True, blank=True)
    #: Null until the solver has tried; false if it found no win in the time it had.
    winnable = models.BooleanField(null=True)
    #: The shortest winning line found, its moves separated by spaces.
    solution = models.TextField(blank=True)
    #: The length of `solution`, once time has been spent on shortening it.
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    #: How often varied no-peek players win the deal.
    win_rate = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["suits", "number"], name="one_deal_a_number"),
        ]
        indexes = [
            models.Index(
                fields=["shelf", "suits"], condition=Q(shelf__isnull=False), name="deal_pool"
            ),
        ]

    def __str__(self) -> str:
        if self.layout:
            return f"{self.suits}-suit set-up deal {self.id}"
        name = f"#{self.number}" if self.number else f"sealed {self.commitment[:8]}"
        return f"{self.suits}-suit deal {name}"

    @property
    def topic(self) -> str:
        """Announced when it is unsealed, or gets its par or its difficulty."""
        return f"deal.{self.id}"

    @property
    def sealed(self) -> bool:
        return self.number is None and self.unsealed_at is None and not self.layout

    def require_open(self) -> None:
        if self.sealed:
            raise ApiError("sealed")

    def start(self) -> spider.Position:
        """The first position, with every card. Never for a client while the deal is sealed."""
        if self.layout:
            return spider.read_position(json.loads(self.layout))
        return spider.deal(self.suits, self.number or self.secret)
