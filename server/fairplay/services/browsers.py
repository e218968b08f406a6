"""Notices a second attempt from one browser. Families share devices, so alone it holds nothing."""

from typing import Final

from django.db.models import Q

from server.accounts.models import Player
from server.core.database import writing
from server.core.keyed_ids import id_from
from server.core.statements import Table, change, fetch
from server.fairplay.models import Sitting
from server.games.models import Contest, Game
from spider.screen import Sign
from spider.screen.signs import one_in

#: With this much foresight, such an attempt is held.
MODEST_FORESIGHT: Final = 1.0

# These are written out, since all of a round's players come at once.
_SITTINGS = Table(Sitting).name
_FIND = f"SELECT 1 FROM {_SITTINGS} WHERE contest_id = %s AND player_id = %s"
_ADD = f"""
    INSERT INTO {_SITTINGS} (contest_id, player_id, browser) VALUES (%s, %s, %s)
    ON CONFLICT DO NOTHING
"""


def note(contest: Contest, player: Player, cookie: str) -> None:
    """Only the first browser that a player brings to a contest is kept."""
    if not fetch(_FIND, contest.id, player.id):
        with writing():
            change(_ADD, contest.id, player.id, id_from(f"{contest.id} {cookie}"))


def keep_without_name(game: Game) -> None:
    """The game's player is being deleted. Call it in a `writing` block."""
    sitting = Sitting.objects.filter(contest=game.contest_id, player=game.player_id)
    sitting.update(player=None, began_at=game.created_at)


def findings(game: Game, foresight: float) -> tuple[list[Sign], list[str]]:
    """The signs and the flags for a game, if another on its deal could have shown it cards."""
    other = _other_attempt(game)
    if other is None:
        return [], []
    sign = Sign("browser", {"odds": one_in(MODEST_FORESIGHT)})
    signs = [sign] if foresight >= MODEST_FORESIGHT else []
    return signs, [f"{other} had been begun on this deal in the same browser."]


def _other_attempt(game: Game) -> str | None:
    """One that began first, or while this one was being played. Games go before deleted ones,
    since an account that is being deleted changes from the one to the other."""
    sittings = Sitting.objects.filter(contest=game.contest)
    same = sittings.filter(browser__in=sittings.filter(player=game.player).values("browser"))

    def in_time(field: str) -> Q:
        return Q(**{f"{field}__lte": game.created_at}) | Q(**{f"{field}__lt": game.ended_at})

    attempts = Game.objects.filter(contest=game.contest, player__in=same.values("player"))
    others = attempts.filter(in_time("created_at")).exclude(id=game.id)
    if first := others.order_by("created_at").values_list("id", flat=True).first():
        return f"Game {first}"
    return "A deleted account's game" if same.filter(in_time("began_at")).exists() else None
