"""Who ranks where among a contest's attempts, whether they were won or not."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Final, TypeVar

from django.db.models import QuerySet

from server.accounts.models import Player
from server.games.models import Contest, Game, League, Status
from server.games.models.eligibility import Use, counting_for, counts_for
from server.games.selectors.contests import attempts

Ranked = tuple[int, Game]
Merit = tuple[int, int, int]
Result = TypeVar("Result")

#: The fields of a game that `merit` takes.
FIGURES: Final = ("status", "demoted", "clock_ms", "move_count", "runs", "face_down")
_FIGURES = attrgetter(*FIGURES)
_WON = Status.WON.value


def standings(
    contest: Contest,
    use: Use = Use.STANDINGS,
    *,
    players: Collection[Player] | QuerySet[Player] | None = None,
    league: League | None = None,
) -> list[Ranked]:
    """The attempts that count for `use`, best first: everyone's, a league's, or some players'.

    The ranks are among those alone.
    """
    games = attempts(contest).filter(counting_for(use)).select_related("player")
    if players is not None:
        games = games.filter(player__in=players)
    if league is not None:
        games = games.filter(player__bot=league == League.BOTS)
    return rank(games)


def standings_among(games: Iterable[Game]) -> list[Ranked]:
    """`standings`, for attempts that have been read already, with their players."""
    return rank(game for game in games if counts_for(Use.STANDINGS, game.player, game))


def winning_game(ranked: Sequence[Ranked]) -> Game | None:
    """There is none on a tie, if fewer than two played, or if the leader made no move."""
    if len(ranked) < 2 or ranked[1][0] == 1:
        return None
    leader = ranked[0][1]
    return leader if leader.move_count else None


def rank(games: Iterable[Game]) -> list[Ranked]:
    """Best first, by `merit`."""
    keyed = [(merit_of(game), game) for game in games]
    return list(numbered(sorted(keyed, key=lambda pair: (pair[0], pair[1].id))))


def numbered(
    keyed: Iterable[tuple[object, Result]], offset: int = 0, first_rank: int = 1
) -> Iterator[tuple[int, Result]]:
    """Ranks for games that are in order already. Equal keys share a rank."""
    shared, last_key = first_rank, None
    for place, (key, game) in enumerate(keyed, offset + 1):
        if last_key not in (None, key):
            shared = place
        last_key = key
        yield shared, game


def merit(
    status: str, demoted: bool, clock_ms: int, move_count: int, runs: int, face_down: int
) -> Merit:
    """What an attempt is ranked by. Lower is better.

    Wins go by time and then moves, and so do the demoted wins after them. The others follow, by
    most runs and then fewest cards face down.
    """
    return (int(demoted), clock_ms, move_count) if status == _WON else (2, -runs, face_down)


def merit_of(attempt: object) -> Merit:
    """For anything that has the `FIGURES`."""
    return merit(*_FIGURES(attempt))
