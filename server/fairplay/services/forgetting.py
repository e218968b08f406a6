"""What the screen needs of each attempt is kept until its contest has been screened."""

import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from server.accounts.models import Player
from server.core.database import writing
from server.fairplay.models import Milestone, Screening, Sitting
from server.fairplay.services import browsers, copies
from server.games.models import Contest
from server.games.selectors.games import games_in_full
from server.games.selectors.moves import moves_and_times

KEPT_AFTER_CLOSING: Final = timedelta(days=1)
ROWS_AT_ONCE: Final = 500


def keep_traces(player: Player) -> Iterator[None]:
    """Before an account's games are deleted, note their tables and browsers without its name."""
    if not settings.FAIR_PLAY:
        return
    games = player.games.filter(ranked=True).exclude(_is_forgotten())
    for game_id in list(games.order_by("-created_at").values_list("id", flat=True)):
        if game := games_in_full().filter(id=game_id).first():
            traced = Screening.objects.filter(game=game, moves_traced=game.move_count)
            with writing():
                browsers.keep_without_name(game)
            if game.move_count and not traced.exists():
                copies.compare(game, *moves_and_times(game))
                yield


def forget_closed_contests(seconds: float) -> None:
    """Stops after about `seconds`; the next sweep goes on."""
    stop_at = time.monotonic() + seconds
    for rows in (Sitting.objects.all(), Milestone.objects.all()):
        stale: QuerySet[Sitting] | QuerySet[Milestone] = rows.filter(_is_forgotten()).order_by("id")
        while ids := list(stale.values_list("id", flat=True)[:ROWS_AT_ONCE]):
            with writing():
                rows.filter(id__in=ids).delete()
            if time.monotonic() > stop_at:
                return


def _is_forgotten() -> Exists:
    """For rows that have a `contest`."""
    unscreened = Screening.objects.filter(due_at__isnull=False).values("game__contest")
    old = Contest.objects.filter(closed_at__lt=timezone.now() - KEPT_AFTER_CLOSING)
    return Exists(old.exclude(id__in=unscreened).filter(id=OuterRef("contest")))
