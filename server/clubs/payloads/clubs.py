"""A club and its members."""

from typing import Annotated, TypedDict

from server.accounts.models import Player
from server.api.times import Time, iso
from server.clubs.models import Club
from server.clubs.selectors import clubs
from server.web.addresses import public_url


class MemberJson(TypedDict):
    player: str
    player_id: str
    bot: bool
    owner: bool


class RemovedJson(TypedDict):
    player: str
    player_id: str


class ClubJson(TypedDict):
    id: str
    name: str
    code: Annotated[str, "Whoever has it can join."]
    url: Annotated[str, "Its page, for members."]
    invitation: Annotated[str, "The link to share, which holds the code."]
    members: Annotated[list[MemberJson], "Those who joined first come first."]
    removed: Annotated[list[RemovedJson], "For owners: the latest who cannot join again."]
    created_at: Time


class ClubBriefJson(TypedDict):
    id: str
    name: str
    url: str
    member_count: int


class MyClubsJson(TypedDict):
    entries: list[ClubBriefJson]


def club_json(club: Club, viewer: Player) -> ClubJson:
    members = clubs.members(club.id).order_by("id")
    rows = members.values_list("player__username", "player", "player__bot", "owner")
    owns = any(owner and id == viewer.id for _, id, _, owner in rows)
    return {
        "id": club.id,
        "name": club.name,
        "code": club.code,
        "url": public_url(club.page),
        "invitation": public_url(club.invitation_page),
        "members": [
            {"player": name, "player_id": id, "bot": bot, "owner": owner}
            for name, id, bot, owner in rows
        ],
        "removed": [
            {"player": player.public_name, "player_id": player.id}
            for player in (clubs.removed(club) if owns else ())
        ],
        "created_at": iso(club.created_at),
    }


def brief_json(club: Club) -> ClubBriefJson:
    count = clubs.members(club.id).count()
    return {"id": club.id, "name": club.name, "url": public_url(club.page), "member_count": count}


def my_clubs_json(player: Player) -> MyClubsJson:
    mine = clubs.current().filter(player=player).select_related("club").order_by("id")
    return {"entries": [brief_json(member.club) for member in mine]}


def export(player: Player) -> dict[str, object]:
    memberships = player.memberships.select_related("club").order_by("id")
    return {
        "clubs": [
            {
                "id": member.club_id,
                "name": None if member.left_at else member.club.name,
                "owner": member.owner,
                "joined_at": iso(member.joined_at),
                "left_at": iso(member.left_at),
            }
            for member in memberships
        ]
    }
