"""Finds tournaments, for those who may see them."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, Final

from django.db import connection
from django.db.models import Case, Max, Q, QuerySet, When
from django.utils import timezone

from server.accounts.models import Player
from server.clubs.selectors import clubs
from server.core.errors import ApiError
from server.core.statements import Table, fetch
from server.games.models import Contest, Game, Mode, Phase
from server.tournaments.models import Entrant, EntrantState, Notice, Tournament
from spider.words import say

UNFINISHED: Final = (Phase.OPEN, Phase.RUNNING)
#: An order: those under way, then those to come, then the rest, the newest first in each.
LIVE_FIRST: Final = (
    Case(When(status=Phase.RUNNING, then=0), When(status=Phase.OPEN, then=1), default=2),
    "-created_at",
    "id",
)

# These are written out, since every entrant's page asks at once.
_TOURNAMENT, _CONTEST = Table(Tournament), Table(Contest)
_COLUMNS = f"{_TOURNAMENT.columns_of('t')}, {_CONTEST.columns_of('c')}"
_WITH_CONTEST = f"{_TOURNAMENT.name} t LEFT JOIN {_CONTEST.name} c ON c.id = t.contest_id"
_BY_ID = f"SELECT {_COLUMNS} FROM {_WITH_CONTEST} WHERE t.id = %s"
_NOTICES = f"""
    SELECT tournament_id, news, name FROM {Table(Notice).name}
    WHERE player_id = %s ORDER BY id DESC LIMIT %s
"""
_GAME_ID = f"SELECT id FROM {Table(Game).name} WHERE contest_id = %s AND player_id = %s"
_AWAITING = f"""
    SELECT {_COLUMNS}, g.id IS NOT NULL AND g.ended_at IS NULL FROM {_WITH_CONTEST}
    JOIN {Table(Entrant).name} e ON e.tournament_id = t.id
    LEFT JOIN {Table(Game).name} g ON g.contest_id = c.id AND g.player_id = e.player_id
    WHERE e.player_id = %s AND (e.unseen OR e.state = '{EntrantState.ENTERED}' AND (
        c.id IS NOT NULL AND g.ended_at IS NULL
        OR t.mode = '{Mode.RACE}' AND t.status IN ('{Phase.OPEN}', '{Phase.RUNNING}')
            AND t.starts_at <= %s
    ))
    ORDER BY e.id DESC LIMIT %s
"""


def tournament_by_id(tournament_id: str) -> Tournament:
    """With its round's contest."""
    now = timezone.now()
    for values in map(iter, fetch(_BY_ID, tournament_id)):
        read = _read(values)
        read.read_at = now
        return read
    raise _no_such_tournament()


def awaiting(player: Player, starting_by: datetime, most: int) -> list[tuple[Tournament, bool]]:
    """Those with a round for the player, live ones that start by then, and unseen results.

    Each comes with whether the player's clock is running in it.
    """
    moment = connection.ops.adapt_datetimefield_value(starting_by)
    rows = map(iter, fetch(_AWAITING, player.id, moment, most))
    return [(_read(values), bool(next(values))) for values in rows]


def notices_of(player: Player, most: int) -> list[Notice]:
    rows = fetch(_NOTICES, player.id, most)
    return [Notice(tournament_id=id, news=news, name=name) for id, news, name in rows]


def week_before(tournament: Tournament) -> str | None:
    """Its id. A listed tournament does not give away the link of one that is not."""
    if tournament.series == tournament.id:
        return None
    before = Tournament.objects.filter(following=tournament)
    shown = before.filter(listed=True) if tournament.listed else before
    return shown.values_list("id", flat=True).first()


def require_visible(tournament: Tournament, player: Player | None) -> None:
    """A club's is `not_found` to anyone but a member, like a made-up id."""
    club_id = tournament.club_id
    if club_id and not (player and clubs.is_member(player, club_id)):
        raise _no_such_tournament()


def visible_to(player: Player) -> QuerySet[Tournament]:
    mine = clubs.current().filter(player=player).values("club")
    return Tournament.objects.filter(Q(club=None) | Q(club__in=mine))


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Those that the player organises or has entered."""
    entered = player.entries.exclude(state=EntrantState.REMOVED).values("tournament")
    mine = visible_to(player).filter(Q(organiser=player) | Q(id__in=entered))
    return mine.order_by(*LIVE_FIRST)


def latest_in_series(tournament_id: str) -> Tournament | None:
    """Of a weekly tournament's line, the one under way or next, or else the last."""
    same = Tournament.objects.filter(id=tournament_id).values("series")
    return Tournament.objects.filter(series__in=same).order_by(*LIVE_FIRST).first()


def playing_on(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who are to have the next round."""
    return tournament.entrants.filter(state=EntrantState.ENTERED, player__is_active=True)


def games_in(tournament: Tournament) -> QuerySet[Game]:
    return Game.objects.filter(contest__in=tournament.rounds.values("contest"))


def game_id_in_round(tournament: Tournament, player: Player) -> str | None:
    """Of the player's game in the round under way."""
    rows = fetch(_GAME_ID, tournament.contest_id, player.id) if tournament.contest_id else []
    return rows[0][0] if rows else None


def games_under_way(contest: Contest, player_ids: Collection[str]) -> list[Game]:
    games = contest.games.filter(ended_at=None, player__in=player_ids).select_related("player")
    for game in (found := list(games)):
        game.deal = contest.deal
    return found


def last_move_at(contest: Contest) -> datetime | None:
    """The latest move, or else the start, among the games that are still being played."""
    playing = contest.games.filter(ended_at=None)
    moment: datetime | None = playing.aggregate(at=Max("running_since"))["at"]
    return moment


def _read(values: Iterator[Any]) -> Tournament:
    tournament = _TOURNAMENT.read(values)
    assert tournament is not None
    tournament.contest = _CONTEST.read(values)
    return tournament


def _no_such_tournament() -> ApiError:
    return ApiError("not_found", say("There is no such tournament, or it is a club's."))
