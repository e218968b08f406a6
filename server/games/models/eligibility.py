"""Whether a result counts: what can stand against it, and what each use does about that.

This is never frozen. An operator can void a result, or ban its player, a week after its contest.
"""

from enum import Enum, auto
from typing import Final

from django.db.models import Q

from server.accounts.models import Player
from server.games.models.games import Game, League, Status


class Objection(Enum):
    """Each stands when that field, of the player or of the game, has that value."""

    GUEST = ("player", "guest", True)
    BANNED = ("player", "is_active", False)
    HELD = ("game", "held", True)
    VOIDED = ("game", "voided", True)
    ASSISTED = ("game", "assisted", True)
    UNRANKED = ("game", "ranked", False)


class Use(Enum):
    #: A leaderboard, and the daily's standings that go on below it.
    LEADERBOARD = auto()
    #: A contest's standings and its winner.
    STANDINGS = auto()
    #: Points in a club's season or in a tournament.
    POINTS = auto()
    #: The final places that head-to-head records count. A rating needs its winner to have one.
    HEAD_TO_HEAD = auto()
    #: Whether a race begins to count for ratings.
    RATING = auto()
    #: A player's own count of wins, and their streaks.
    WINS = auto()
    #: A player's own best time and fewest moves.
    BESTS = auto()


GUEST, BANNED, HELD, VOIDED, ASSISTED, UNRANKED = Objection

#: The objections that keep a result out of each use. A use overlooks the others.
BARRED_BY: Final = {
    Use.LEADERBOARD: {GUEST, BANNED, HELD, VOIDED, UNRANKED},
    Use.STANDINGS: {BANNED, VOIDED},
    Use.POINTS: {BANNED, HELD, VOIDED, UNRANKED},
    Use.HEAD_TO_HEAD: {HELD, VOIDED},
    Use.RATING: {GUEST, BANNED, HELD, VOIDED},
    Use.WINS: {VOIDED},
    Use.BESTS: {HELD, VOIDED, ASSISTED},
}


def objections(player: Player, game: Game | None = None) -> set[Objection]:
    """What stands against the player's result, or with no game, against any result of theirs."""
    rows, found = {"player": player, "game": game}, set()
    for objection in Objection:
        row, field, value = objection.value
        if rows[row] is not None and getattr(rows[row], field) == value:
            found.add(objection)
    return found


def counts_for(use: Use, player: Player, game: Game | None = None) -> bool:
    return not objections(player, game) & BARRED_BY[use]


def counting_for(use: Use, through: str = "") -> Q:
    """`counts_for`, as a filter on games, or on rows that reach their game `through` a lookup."""
    barring = sorted(objection.value for objection in BARRED_BY[use])
    prefixes = {"player": f"{through}player__", "game": through}
    return Q(*((prefixes[row] + field, not value) for row, field, value in barring))


def league_of(player: Player) -> League:
    return League.BOTS if player.bot else League.PEOPLE


def league_listing(game: Game, player: Player) -> League | None:
    """The league whose leaderboard must list this game, if any."""
    is_win = game.status == Status.WON
    return league_of(player) if is_win and counts_for(Use.LEADERBOARD, player, game) else None


#: Ranked attempts that ended without a win, after at least one move.
ALSO_RAN: Final = Q(ranked=True, status__in=[Status.RESIGNED, Status.EXPIRED], move_count__gt=0)


def is_also_ran(game: Game) -> bool:
    """`ALSO_RAN`, for one game."""
    return game.ranked and game.status in (Status.RESIGNED, Status.EXPIRED) and game.move_count > 0


def also_ran_listing(game: Game, player: Player) -> League | None:
    """The league whose standings must list this game below the wins, if any."""
    listed = is_also_ran(game) and counts_for(Use.LEADERBOARD, player, game)
    return league_of(player) if listed else None
