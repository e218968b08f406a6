"""Finds puzzles in ended games, where their players missed a goal. A worker does the search."""

import logging

from django.conf import settings
from django.utils import timezone

from server import searches
from server.accounts.models import Player
from server.accounts.selectors import lock_player
from server.api import rates
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import MAX_WAITING_SEARCHES
from server.core.queues import MAX_ATTEMPTS, claim
from server.games.models import Game
from server.games.selectors.games import locked_games, no_such_game
from server.games.selectors.moves import moves_and_times
from server.games.services import playing
from server.puzzles.models import GameSearch, Puzzle
from server.puzzles.services.pool import row_of
from server.searches import puzzles as work
from spider.words import say

logger = logging.getLogger(__name__)


@writing()
def ask(player: Player, game: Game) -> None:
    """For an ended game. It is searched once, for everyone, or again if that failed."""
    game.deal.require_open()
    playing.require_fair_help(player, game)
    if not locked_games().filter(id=game.id).first():
        raise no_such_game()
    if search := GameSearch.objects.filter(game=game).first():
        if search.due_at or not search.is_hopeless:
            return
        search.delete()
    lock_player(player)
    waiting = player.puzzle_searches.filter(due_at__isnull=False).count()
    if settings.RATE_LIMITS and waiting >= MAX_WAITING_SEARCHES:
        message = say("Your other games are still being searched. Ask again when one is done.")
        raise ApiError("rate_limited", message, retry_after=5)
    rates.spend("solving", player.id)
    GameSearch.objects.create(game=game, asked_by=player, due_at=timezone.now())


def search_next() -> None:
    search = claim(GameSearch.objects.select_related("game__deal").order_by("due_at"))
    if search is None:
        return
    found = []
    if search.is_hopeless:
        logger.error("A search for puzzles failed %d times and is given up", MAX_ATTEMPTS)
    else:
        search.game.deal.require_open()
        moves, _ = moves_and_times(search.game)
        found = searches.run(work.missed, search.game.deal.start(), moves)
    rows = [row_of(puzzle, search=search, move=move) for move, puzzle in found]
    with writing():
        # The game may have been deleted meanwhile, or another worker may have been quicker.
        unfinished = GameSearch.objects.filter(pk=search.pk, due_at__isnull=False)
        if unfinished.update(due_at=None, attempts=search.attempts):
            Puzzle.objects.bulk_create(rows)
