"""Notices a second attempt from one browser. Families share devices, so that holds nothing."""

from server.accounts.models import Player
from server.database import writing
from server.fairplay.models import Sitting
from server.games.models import Contest, Game
from server.ids import id_from
from server.statements import Table, change, fetch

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


def flags(game: Game) -> list[str]:
    sittings = Sitting.objects.filter(contest=game.contest)
    same = sittings.filter(browser__in=sittings.filter(player=game.player).values("browser"))
    attempts = Game.objects.filter(contest=game.contest, player__in=same.values("player"))
    earlier = attempts.filter(created_at__lte=game.created_at).exclude(id=game.id)
    first = earlier.select_related("player").order_by("created_at").first()
    return [f"{first.player} had begun this deal in the same browser."] if first else []
