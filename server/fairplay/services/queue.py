"""The games that wait to be screened. The queue is a table, so a restart loses none."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from server.core.database import writing
from server.fairplay.models import Screening
from server.fairplay.services import cases
from server.games.models import Event, Game, Status
from server.games.selectors.games import games_in_full
from spider.screen import Sign

logger = logging.getLogger(__name__)

#: How long a worker has before its game is offered again. A screen that is done twice is harmless.
LEASE: Final = timedelta(seconds=30)
MAX_ATTEMPTS: Final = 3
UNSCREENED: Final = "The screen failed on this game, so it has not been checked."


def add(event: Event) -> None:
    """A game has ended."""
    game = event.game
    if game is None or not game.ranked or not game.move_count:
        return
    if game.held:
        pace = game.clock_ms // (game.move_count - game.auto_moves)
        cases.note(game.id, [Sign("pace", f"The win averaged {pace} ms a move.")])
    if settings.FAIR_PLAY:
        urgent = game.status == Status.WON and not game.player.bot
        job = {"due_at": timezone.now(), "urgent": urgent}
        Screening.objects.update_or_create(game=game, defaults=job)


def work(screen: Callable[[Game], None], seconds: float) -> None:
    """Screen the games that are due, and begin no more after `seconds`."""
    stop_at = time.monotonic() + seconds
    while time.monotonic() < stop_at and (job := _claim()):
        if job.attempts >= MAX_ATTEMPTS:
            logger.error("A screen failed %d times and is left to an operator", MAX_ATTEMPTS)
            cases.note(job.game_id, flags=[UNSCREENED])
        elif game := games_in_full().filter(id=job.game_id).first():
            screen(game)
        with writing():
            Screening.objects.filter(game=job.game_id).update(due_at=None)


def _claim() -> Screening | None:
    """The job as it was before this attempt. Another is chosen if a second worker was quicker."""
    while True:
        now = timezone.now()
        due = Screening.objects.filter(due_at__lte=now)
        job = due.order_by("-urgent", "due_at").first()
        if job is None:
            return None
        with writing():
            if due.filter(game=job.game_id).update(due_at=now + LEASE, attempts=F("attempts") + 1):
                return job
