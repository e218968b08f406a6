"""Counts of a leaderboard's wins, in all and in bands, so that no page or rank walks the board."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from django.db import models

from server.games.models.contests import Contest
from server.games.models.games import Game, League

#: A band's width, for each field that a board can be ranked by. Stored bands depend on these.
BAND_WIDTHS: Final = {"clock_ms": 5_000, "move_count": 1}


class Board(models.Model):
    """How many wins a leaderboard lists, kept so that no page has to count them."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="boards", db_index=False)
    league = models.CharField(max_length=6, choices=League.choices)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contest", "league"], name="one_board_a_league"),
        ]


class Band(models.Model):
    """How many of a board's wins have a `field` from `start` up to the next band's.

    Demoted wins have bands of their own.
    """

    board = models.ForeignKey(Board, models.CASCADE, related_name="bands", db_index=False)
    field = models.CharField(max_length=12)
    demoted = models.BooleanField(default=False)
    start = models.PositiveBigIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["board", "field", "demoted", "start"], name="one_band_a_start"
            ),
        ]


class Tier(models.Model):
    """How many of a board's also-rans got exactly this far. They share a rank."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="tiers", db_index=False)
    runs = models.PositiveSmallIntegerField()
    face_down = models.PositiveSmallIntegerField()
    attempts = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["board", "runs", "face_down"], name="one_tier_a_result"
            ),
        ]


def band_start(field: str, value: int) -> int:
    return value - value % BAND_WIDTHS[field]


def bands_of(game: Game) -> Iterator[tuple[str, bool, int]]:
    """The `field`, `demoted` and `start` of each band that counts this win."""
    for field in BAND_WIDTHS:
        yield field, game.demoted, band_start(field, getattr(game, field))


def tally_bands(games: Iterable[Game]) -> Counter[tuple[str, bool, int]]:
    """What the bands of a board that lists `games` must hold."""
    return Counter(band for game in games for band in bands_of(game))
