"""The rating system that races and puzzles share: openskill, on the scale that players see."""

from collections.abc import Sequence
from typing import Final

from django.db import models
from openskill.models import PlackettLuce

FIRST_POINTS: Final = 1500
POINTS_PER_MU: Final = 30

_model = PlackettLuce()
FIRST_SIGMA: Final = _model.sigma


class Rated(models.Model):
    """openskill's belief about how strong somebody or something is."""

    mu = models.FloatField()
    sigma = models.FloatField()
    #: `mu` on the scale that players see.
    points = models.IntegerField()

    class Meta:
        abstract = True

    def believe(self, mu: float, sigma: float) -> None:
        self.mu, self.sigma = mu, sigma
        self.points = round(FIRST_POINTS + POINTS_PER_MU * (mu - _model.mu))


def first_belief(points: int = FIRST_POINTS, sigma: float = FIRST_SIGMA) -> dict[str, float]:
    """The fields of a new `Rated`."""
    mu = _model.mu + (points - FIRST_POINTS) / POINTS_PER_MU
    return {"mu": mu, "sigma": sigma, "points": points}


def beliefs_after(sides: Sequence[Rated], won: Sequence[bool]) -> list[tuple[float, float]]:
    """Each side's new `mu` and `sigma`. Sides that have all won have drawn."""
    teams = [[_model.rating(side.mu, side.sigma)] for side in sides]
    after = _model.rate(teams, ranks=[float(not each) for each in won])
    return [(new.mu, new.sigma) for (new,) in after]
