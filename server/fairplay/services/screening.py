"""Screens one ended game."""

from django.conf import settings

from server import searches
from server.core.database import writing
from server.fairplay.models import Screening
from server.fairplay.services import browsers, cases, copies, records
from server.games.models import Game
from server.games.selectors.moves import moves_and_times
from server.searches import work

#: Taking in a new card takes a person longer than a move does: this many times as long.
PAUSE_TO_MOVE = 2


def screen(game: Game) -> None:
    """Each step may be repeated. A bot is never held, but its line can be copied."""
    moves, times_ms = moves_and_times(game)
    copies.compare(game, moves, times_ms)
    if game.player.bot:
        return
    least_pause_ms = PAUSE_TO_MOVE * settings.MIN_MS_PER_MOVE
    start = game.deal.start()
    foresight, signs = searches.run(work.screening, start, moves, times_ms, least_pause_ms)
    records.count(game.id, foresight, game.move_count)
    record = records.record_of(game.player)
    signs += records.signs(foresight, record)
    browser_signs, flags = browsers.findings(game, foresight)
    with writing():
        cases.note(game.id, signs + browser_signs, flags)
        Screening.objects.filter(game=game).update(record=record)
