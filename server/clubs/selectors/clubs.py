"""Finds clubs, for their members alone."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from server.accounts.models import Player
from server.clubs.models import MAX_MEMBERS, Club, Membership
from server.core.errors import ApiError
from server.core.statements import Table, fetch
from server.games.models import League
from spider.words import say

_MEMBERSHIP, _CLUB = Table(Membership), Table(Club)
_FIND_MEMBERSHIP = f"""
    SELECT {_MEMBERSHIP.columns_of("m")}, {_CLUB.columns_of("c")}
    FROM {_MEMBERSHIP.name} m JOIN {_CLUB.name} c ON c.id = m.club_id
    WHERE m.club_id = %s AND m.player_id = %s AND m.left_at IS NULL
"""


def current() -> QuerySet[Membership]:
    return Membership.objects.filter(left_at=None)


def members(club_id: str) -> QuerySet[Membership]:
    """Without the banned, who are members again if their ban is lifted."""
    return current().filter(club=club_id, player__is_active=True)


def removed(club: Club) -> list[Player]:
    bars = Club.barred.through.objects.filter(club=club).select_related("player")
    return [bar.player for bar in bars.order_by("-id")[:MAX_MEMBERS]]


def in_league(memberships: QuerySet[Membership], league: str) -> QuerySet[Membership]:
    return memberships.filter(player__bot=league == League.BOTS)


def membership(player: Player | None, club_id: str) -> Membership:
    """With its club. To anyone else, a club is `not_found`, like a made-up id."""
    for values in map(iter, fetch(_FIND_MEMBERSHIP, club_id, player.id) if player else []):
        mine, club = _MEMBERSHIP.read(values), _CLUB.read(values)
        assert mine is not None
        assert club is not None
        mine.club = club
        return mine
    raise no_such_club()


def is_member(player: Player, club_id: str) -> bool:
    return current().filter(club=club_id, player=player).exists()


def members_among(club_id: str, player_ids: Collection[str]) -> set[str]:
    return set(members(club_id).values_list("player", flat=True)).intersection(player_ids)


def invited_to(club: Club | None, code: str) -> Club:
    if club is None or not constant_time_compare(club.code, code.strip()):
        message = say(
            "This invitation is not valid. It may have been renewed: ask a member for theirs."
        )
        raise ApiError("not_found", message)
    return club


def no_such_club() -> ApiError:
    return ApiError("not_found", say("There is no such club, or you are not a member of it."))
