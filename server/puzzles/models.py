from typing import Final

from django.db import models
from django.db.models import Q

from server.accounts.models import Player
from server.core.queues import Queued
from server.core.ratings import Rated
from server.games.models import Game
from server.ids import ID_LENGTH, new_id

#: For each suit count: what the pool holds before anyone has played, and at most.
FIRST_STOCK = 50
MAX_STOCK: Final = 10_000
IN_POOL: Final = Q(date__isnull=True, search__isnull=True)


class GameSearch(Queued):
    """A search of an ended game for the goals that its player missed. It is made once."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="puzzle_searches")

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="puzzle_searches_to_do"
            )
        ]


class Puzzle(Rated):
    """One of the pool's, unless it has a `date` or a `search`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    suits = models.PositiveSmallIntegerField()
    #: A view, so no hidden card is stored here.
    position = models.JSONField()
    goal = models.CharField(max_length=5)
    #: The moves of a shortest line, with spaces between them.
    line = models.TextField()
    #: Their codes, each with a space on either side.
    themes = models.TextField()
    #: The day whose daily puzzle it is. Nobody is shown it before then.
    date = models.DateField(null=True, unique=True)
    search = models.ForeignKey(GameSearch, models.CASCADE, null=True, related_name="puzzles")
    #: How many moves of the searched game came before it.
    move = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["suits", "points"], condition=IN_POOL, name="puzzle_pool")]

    @property
    def par(self) -> int:
        return len(self.line.split())

    @property
    def is_rated(self) -> bool:
        """Anyone could play a game so as to leave puzzles in it whose answers they know."""
        return self.search_id is None


class Shortage(models.Model):
    """The pool is to grow until it holds `wanted` puzzles of this suit count."""

    suits = models.PositiveSmallIntegerField(primary_key=True)
    wanted = models.PositiveIntegerField()


class PuzzleRating(Rated):
    """A player's, for all suit counts."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)


class Encounter(models.Model):
    """A puzzle that a player has been offered or has tried, and what came of it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="encounters", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="encounters")
    #: Of the first attempt. Null while the puzzle is only on offer.
    tried_at = models.DateTimeField(null=True)
    #: Whether that attempt solved it, with the answer unseen.
    unaided = models.BooleanField(default=False)
    #: The player's points after it, if it was rated.
    points_after = models.IntegerField(null=True)
    #: Of the first attempt that solved it.
    move_count = models.PositiveSmallIntegerField(null=True)
    #: A daily puzzle's date, if it was solved on that day.
    streak_day = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_encounter_a_puzzle")
        ]
        indexes = [
            models.Index(fields=["player"], condition=Q(tried_at=None), name="puzzles_on_offer"),
            models.Index(
                fields=["player", "streak_day"],
                condition=Q(streak_day__isnull=False),
                name="puzzle_streak_days",
            ),
        ]
