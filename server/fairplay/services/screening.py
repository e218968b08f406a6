"""Screens one ended game. It searches, so only workers import it."""

from django.conf import settings

from server.core.database import writing
from server.fairplay.models import Screening
from server.fairplay.services import browsers, cases, copies, records
from server.games.models import Game
from server.games.selectors.moves import moves_and_times
from spider.screen import history, pace, screening

#: Taking in a new card takes a person longer than a move does: this many times as long.
PAUSE_TO_MOVE = 2


def screen(game: Game) -> None:
    """Each step may be repeated. A bot is never held, but its line can be copied."""
    moves, times_ms = moves_and_times(game)
    copies.compare(game, moves, times_ms)
    if game.player.bot:
        return
    past = history.read_history(game.deal.start(), moves)
    found = screening.screen_history(past)
    signs = list(found.signs)
    if least_ms := settings.MIN_MS_PER_MOVE:
        signs += pace.pace_signs(past, times_ms, PAUSE_TO_MOVE * least_ms)
    records.count(game.id, found.foresight, game.move_count)
    record = records.record_of(game.player)
    signs += records.signs(found.foresight, record)
    browser_signs, flags = browsers.findings(game, found.foresight)
    with writing():
        cases.note(game.id, signs + browser_signs, flags)
        Screening.objects.filter(game=game).update(record=record)
