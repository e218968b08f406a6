"""Chooses a player's next puzzle, and asks for more when they are running out."""

import random
from typing import Final

from django.db.models import QuerySet

from server.accounts.models import Player
from server.accounts.selectors import lock_player
from server.core.database import writing
from server.core.errors import ApiError
from server.puzzles.models import MAX_STOCK, Puzzle, Shortage
from server.puzzles.selectors import new_to, on_offer, pool, rating_of
from spider.cards import SUIT_COUNTS
from spider.words import say

#: The next puzzle is one of this many, those whose ratings are nearest to the player's.
NEAREST: Final = 4
#: The pool grows by `GROWTH` when a player has fewer than `RUNNING_OUT` left to choose from.
RUNNING_OUT: Final = 20
GROWTH: Final = 20
#: But not if they have this many of other themes left, or a rare theme would fill the pool.
PLENTY: Final = 500


def next_puzzle(player: Player, suits: int | None, theme: str | None) -> Puzzle:
    """The same one until it is tried, so that walking away does not dodge a hard puzzle."""
    if (suits, theme) == (1, "off_suit"):
        raise ApiError("invalid", say("With one suit, every card is in suit. Choose another idea."))
    fitting = pool(suits, theme)
    if offered := on_offer(player, fitting):
        return offered
    for each in [suits] if suits else SUIT_COUNTS:
        _order_more(player, each, theme)
    chosen = _near(new_to(player, fitting), rating_of(player).points)
    if chosen is None:
        message = say("There is no new puzzle of this kind just now. Try again in a moment.")
        raise ApiError("not_ready", message, retry_after=3)
    with writing():
        lock_player(player)
        if offered := on_offer(player, fitting):  # to another tab, meanwhile
            return offered
        player.encounters.get_or_create(puzzle=chosen)
    return chosen


def _near(puzzles: QuerySet[Puzzle], points: int) -> Puzzle | None:
    harder = puzzles.filter(points__gte=points).order_by("points")[:NEAREST]
    easier = puzzles.filter(points__lt=points).order_by("-points")[:NEAREST]
    nearest = sorted([*harder, *easier], key=lambda puzzle: abs(puzzle.points - points))[:NEAREST]
    return random.choice(nearest) if nearest else None


def _order_more(player: Player, suits: int, theme: str | None) -> None:
    if _has(new_to(player, pool(suits, theme)), RUNNING_OUT):
        return
    held = pool(suits).count()
    if held < MAX_STOCK and not _has(new_to(player, pool(suits)), PLENTY):
        with writing():
            Shortage.objects.get_or_create(
                suits=suits, defaults={"wanted": min(held + GROWTH, MAX_STOCK)}
            )


def _has(puzzles: QuerySet[Puzzle], count: int) -> bool:
    return puzzles[:count].count() == count
