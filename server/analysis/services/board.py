"""The analysis board's searches: asking for them, doing them and forgetting them."""

import time
from datetime import timedelta
from typing import Final

from django.utils import timezone

from server import searches
from server.accounts.models import Player
from server.accounts.selectors import lock_player
from server.analysis.models import Analysis, Job, Kind
from server.analysis.services import queue
from server.api import rates
from server.core.database import writing
from server.core.errors import ApiError
from server.games.models import packing
from server.games.services import playing
from server.searches import analysis as work
from spider import Position
from spider.words import say

#: For a short winning line, and then, if that found none, for any line or a proof of a loss.
SHORT_LINE_SECONDS = 0.3
VERDICT_SECONDS = 2.0
#: After this long the worker begins no more positions, and gives a game's search its turn.
TURN_SECONDS = 1.0
#: For one player. A newer position takes the place of the oldest, which they have moved on from.
MAX_WAITING: Final = 3
KEPT_FOR: Final = timedelta(hours=1)
_FORGOTTEN_AT_ONCE: Final = 500


def ask(player: Player, position: Position) -> Analysis:
    """The player's analysis of a position, with its job. Asking again costs nothing."""
    playing.require_no_ranked_game(player, timezone.now())
    table = packing.pack_position(position)
    known = player.analyses.select_related("job").filter(table=table).first()
    if known and known.job.failed:
        with writing():
            known.delete()
        raise ApiError("not_ready", say("The search failed. Ask again in a moment."))
    return known or _queued(player, table)


def take_turn() -> None:
    """Those who have had least go first, each with their latest position."""
    stop_at = time.monotonic() + TURN_SECONDS
    while queue.run_next({Kind.OUTLOOK: _search}, "served", "-id", board=True):
        if time.monotonic() >= stop_at:
            return


def forget_old() -> None:
    old = Analysis.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("id", flat=True)[:_FORGOTTEN_AT_ONCE]):
        with writing():
            Analysis.objects.filter(id__in=ids).delete()


@writing()
def _queued(player: Player, table: str) -> Analysis:
    lock_player(player)
    analysis, is_new = player.analyses.get_or_create(table=table)
    if is_new:
        rates.spend("analysis", player.id)
        Job.objects.create(kind=Kind.OUTLOOK, analysis=analysis, asked_by=player)
        waiting = player.analyses.filter(job__attempts=0).order_by("-id")
        player.analyses.filter(
            id__in=list(waiting.values_list("id", flat=True)[MAX_WAITING:])
        ).delete()
    return analysis


def _search(job: Job) -> dict[str, object]:
    same = Analysis.objects.filter(id=job.analysis_id or 0)
    if (analysis := same.first()) is None:  # it has just been replaced, or deleted with its player
        return {}
    position = analysis.position
    advice = searches.run(work.advice, position.view())
    with writing():
        same.update(advice=advice)
    if not position.fully_known:
        return {}
    return searches.run(work.verdict, position, SHORT_LINE_SECONDS, VERDICT_SECONDS)
