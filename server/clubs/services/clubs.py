"""Making, joining, running and leaving a club. Each change holds the club's lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from django.utils import timezone

from server.accounts.models import Player, name_key
from server.accounts.selectors import lock_player
from server.api.fields import invalid_fields
from server.clubs.models import MAX_CLUBS_A_PLAYER, MAX_MEMBERS, Club, Membership, club_topic
from server.clubs.selectors import clubs
from server.clubs.selectors.seasons import month_of
from server.clubs.services import seasons
from server.core.database import writing
from server.core.errors import ApiError
from server.ids import new_id
from server.realtime.announcing import announce
from spider.words import Grouped, say, say_counted

#: Each is called with the club locked. `server.hosting.reactions` fills these in.
ON_LEAVING: Final[list[Callable[[Membership], None]]] = []
ON_DELETION: Final[list[Callable[[Club], None]]] = []


@writing()
def create(player: Player, name: str, club_id: str) -> Club:
    _require_room(player)
    club = Club.objects.create(id=club_id, name=name)
    club.memberships.create(player=player, owner=True)
    return club


@writing()
def join(player: Player, club_id: str, code: str) -> Club:
    """Joining again changes nothing."""
    club = locked(club_id)
    if club and clubs.is_member(player, club_id):
        return club
    club = clubs.invited_to(club, code)
    if club.barred.contains(player):
        raise ApiError(
            "forbidden", say("You were removed from this club. An owner can readmit you.")
        )
    _require_room(player)
    if clubs.current().filter(club=club).count() >= MAX_MEMBERS:
        raise ApiError(
            "full",
            say_counted(
                "A club may have at most %(count)s member.",
                "A club may have at most %(count)s members.",
                Grouped(MAX_MEMBERS),
            ),
        )
    club.memberships.create(player=player)
    _roster_changed(club)
    return club


@writing()
def leave(player: Player, club_id: str) -> None:
    locked(club_id)
    end_membership(clubs.membership(player, club_id))


def rename(player: Player, club_id: str, name: str) -> Club:
    with _owning(player, club_id) as club:
        club.name = name
        club.save(update_fields=["name"])
    return club


@writing()
def impose_name(club: Club, name: str) -> None:
    """For a moderator."""
    Club.objects.filter(id=club.id).update(name=name)
    announce(club_topic(club.id))


def renew_code(player: Player, club_id: str) -> Club:
    with _owning(player, club_id) as club:
        club.code = new_id()
        club.save(update_fields=["code"])
    return club


def remove(player: Player, club_id: str, username: str) -> Club:
    with _owning(player, club_id) as club:
        member = _member_named(club, username)
        if member.player == player:
            raise invalid_fields({"player": [say("To go yourself, leave the club.")]})
        club.barred.add(member.player)
        end_membership(member)
    return club


def readmit(player: Player, club_id: str, username: str) -> Club:
    """They may then join again, with the link."""
    with _owning(player, club_id) as club:
        if not (removed := club.barred.filter(name_key=name_key(username)).first()):
            raise ApiError("not_found", say("Nobody of that name has been removed."))
        club.barred.remove(removed)
    return club


def set_owner(player: Player, club_id: str, username: str, owner: bool) -> Club:
    with _owning(player, club_id) as club:
        member = _member_named(club, username)
        member.owner = owner
        member.save(update_fields=["owner"])
        if not clubs.members(club.id).filter(owner=True).exists():
            raise invalid_fields(
                {"owner": [say("A club needs an owner. Make someone else one first.")]}
            )
    return club


def delete_own(player: Player, club_id: str) -> None:
    with _owning(player, club_id) as club:
        delete(club)


@writing()
def delete(club: Club) -> None:
    """With its seasons and tournaments. Its members keep their games."""
    locked(club.id)
    for react in ON_DELETION:
        react(club)
    announce(club_topic(club.id))
    Club.objects.filter(id=club.id).delete()


def end_membership(member: Membership) -> None:
    """The club must be locked. It is deleted when its last member has gone."""
    club = member.club
    for react in ON_LEAVING:
        react(member)
    if month_of(member.joined_at) < month_of():
        member.left_at, member.owner = timezone.now(), False
        member.save(update_fields=["left_at", "owner"])
    else:
        member.delete()
    if clubs.current().filter(club=club).exists():
        _roster_changed(club)
    else:
        delete(club)


def keep_an_owner(club_id: str) -> None:
    """If no owner is left, or all are banned, the longest-standing member becomes one."""
    members = clubs.members(club_id)
    if first := members.order_by("-owner", "id").first():
        members.filter(id=first.id, owner=False).update(owner=True)


def locked(club_id: str) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(id=club_id).first()


@contextmanager
def _owning(player: Player, club_id: str) -> Iterator[Club]:
    with writing():
        locked(club_id)
        mine = clubs.membership(player, club_id)
        if not mine.owner:
            raise ApiError("forbidden", say("Only an owner of the club can do that."))
        yield mine.club
        announce(club_topic(club_id))


def _roster_changed(club: Club) -> None:
    keep_an_owner(club.id)
    seasons.outdate(club.seasons.filter(month__gte=month_of()))
    announce(club_topic(club.id))


def _member_named(club: Club, username: str) -> Membership:
    if member := clubs.members(club.id).filter(player__name_key=name_key(username)).first():
        return member
    raise ApiError("not_found", say("The club has no member of that name."))


def _require_room(player: Player) -> None:
    if player.guest:
        raise ApiError("forbidden", say("Sign up to be in a club."))
    lock_player(player)
    if clubs.current().filter(player=player).count() >= MAX_CLUBS_A_PLAYER:
        message = say_counted(
            "A player may be in at most %(count)s club. Leave one first.",
            "A player may be in at most %(count)s clubs. Leave one first.",
            MAX_CLUBS_A_PLAYER,
        )
        raise ApiError("full", message)
