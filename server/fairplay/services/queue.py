"""The games that wait to be screened. The queue is a table, so a restart loses none."""

import logging
import time
from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.utils import timezone

from server.core.database import writing
from server.core.queues import MAX_ATTEMPTS, claim
from server.fairplay.models import Screening
from server.fairplay.services import cases
from server.games.models import Event, Game, Status
from server.games.selectors.games import games_in_full
from spider.screen import Sign

logger = logging.getLogger(__name__)

UNSCREENED: Final = "The screen failed on this game, so it has not been checked."


def add(event: Event) -> None:
    """A game has ended."""
    game = event.game
    if game is None or not game.ranked or not game.move_count:
        return
    if game.held:
        pace = game.clock_ms // (game.move_count - game.auto_moves)
        cases.note(game.id, [Sign("fast_win", {"ms": pace})])
    if settings.FAIR_PLAY:
        urgent = game.status == Status.WON and not game.player.bot
        job = {"due_at": timezone.now(), "urgent": urgent}
        Screening.objects.update_or_create(game=game, defaults=job)


def work(screen: Callable[[Game], None], seconds: float) -> None:
    """Screen the games that are due, and begin no more after `seconds`."""
    stop_at = time.monotonic() + seconds
    waiting = Screening.objects.order_by("-urgent", "due_at")
    while time.monotonic() < stop_at and (job := claim(waiting)):
        if job.is_hopeless:
            logger.error("A screen failed %d times and is left to an operator", MAX_ATTEMPTS)
            cases.note(job.game_id, flags=[UNSCREENED])
        elif game := games_in_full().filter(id=job.game_id).first():
            screen(game)
        with writing():
            Screening.objects.filter(game=job.game_id).update(due_at=None)
