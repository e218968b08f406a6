"""Finds challenges."""

from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Answer, Challenge, Seat
from server.core.errors import ApiError
from server.core.statements import Table, fetch
from server.games.models import Contest, Mode, Phase
from server.games.selectors.standings import standings_among
from spider.words import say

_ANY_NEWS = f"""
    SELECT 1 FROM {Table(Seat).name} s
    JOIN {Table(Challenge).name} ch ON ch.id = s.challenge_id
    JOIN {Table(Contest).name} c ON c.id = ch.contest_id
    WHERE s.player_id = %s AND (s.unseen OR c.closed_at IS NULL) LIMIT 1
"""


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


def challenges_in_full() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("contest__deal")


def with_rosters(found: QuerySet[Challenge]) -> QuerySet[Challenge]:
    """Reads all their seats in one query."""
    seats: Prefetch[str] = Prefetch("seat_set", Seat.in_order(), to_attr="roster")
    return found.prefetch_related(seats)


def challenge_by_id(challenge_id: str) -> Challenge:
    now = timezone.now()
    try:
        read = challenges_in_full().get(id=challenge_id)
    except Challenge.DoesNotExist:
        raise ApiError("not_found", say("There is no such challenge.")) from None
    read.read_at = now
    return read


def challenges_of(player: Player, *, invited: bool = False) -> QuerySet[Challenge]:
    """Newest first: those with a seat taken by or kept for the player, or only the latter."""
    mine = Q(seat__answer=Answer.INVITED, seat__silenced=False, contest__closed_at=None)
    if not invited:
        mine |= Q(seat__answer=Answer.TAKEN)
    return challenges_in_full().filter(Q(seat__player=player) & mine).order_by("-created_at", "id")


def has_news(player: Player) -> bool:
    """Whether any challenge could be in the player's inbox. Every open page keeps asking."""
    return bool(fetch(_ANY_NEWS, player.id))


def in_phase(found: QuerySet[Challenge], phase: str) -> QuerySet[Challenge]:
    """Those whose `Challenge.phase` is this."""
    if phase in (Phase.FINISHED, Phase.CANCELLED):
        status = Contest.Status.CLOSED if phase == Phase.FINISHED else Contest.Status.CANCELLED
        return found.filter(contest__status=status)
    taken = Seat.objects.filter(challenge=OuterRef("id"), answer=Answer.TAKEN).values("challenge")
    full = Q(contest__capacity__lte=Subquery(taken.annotate(count=Count("id")).values("count")))
    under_way = Q(contest__status=Contest.Status.OPEN) & (Q(mode=Mode.RACE) | full)
    unclosed = found.filter(contest__closed_at=None)
    return unclosed.filter(under_way if phase == Phase.RUNNING else ~under_way)


def ranked_seats(challenge: Challenge) -> list[tuple[int, Seat]]:
    """Those who have begun, best first."""
    seats = {seat.game: seat for seat in challenge.seated if seat.game}
    return [(rank, seats[game]) for rank, game in standings_among(seats)]


def head_to_head(player: Player, rival: Player) -> dict[int, Tally]:
    """By suit count: how often `player` finished ahead of, level with and behind `rival`."""
    meetings = Seat.objects.filter(
        player=player,
        place__isnull=False,
        challenge__seat__player=rival,
        challenge__seat__place__isnull=False,
    ).annotate(lead=F("challenge__seat__place") - F("place"))
    rows = meetings.values_list("challenge__contest__deal__suits").annotate(
        wins=Count("id", filter=Q(lead__gt=0)),
        draws=Count("id", filter=Q(lead=0)),
        losses=Count("id", filter=Q(lead__lt=0)),
    )
    return {suits: Tally(*counts) for suits, *counts in rows}
