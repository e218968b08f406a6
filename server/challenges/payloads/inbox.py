"""What is waiting for a player: invitations, turns to take, and results not looked at yet."""

from collections.abc import Iterable
from typing import Annotated, Literal, cast

from django.db.models import Exists, OuterRef, Q

from server.accounts.models import Player
from server.accounts.payloads import CallJson, CallsJson
from server.challenges.models import Answer, Challenge, Seat
from server.challenges.payloads.challenges import (
    OriginName,
    WinnerJson,
    winner_json,
)
from server.challenges.payloads.news import call_for, news_for, sender_of
from server.challenges.selectors.challenges import challenges_in_full, has_news, with_rosters
from server.games.models import Status
from server.games.payloads import ModeName, PhaseName
from server.web.addresses import public_url

#: The newest this many of each kind are listed.
MOST = 50


class NoticeJson(WinnerJson):
    id: Annotated[str, "The challenge's."]
    url: str
    mode: ModeName
    status: PhaseName
    suits: int
    rivals: Annotated[list[str], "The other players, the host first and the invited last."]
    sender: Annotated[str | None, "Who invited the caller, until they take the seat."]
    origin: OriginName
    news: Annotated[str, "What has happened, in words for the caller."]


class ChallengeNoticesJson(CallsJson):
    """A challenge is in at most one of these lists."""

    invitations: Annotated[list[NoticeJson], "Answer each with `join`, `play` or `decline`."]
    lobbies: Annotated[list[NoticeJson], "A race in which you and a rival have taken seats."]
    your_turn: Annotated[
        list[NoticeJson], "Your game can be begun or is being played, and it is not decided."
    ]
    results: Annotated[
        list[NoticeJson], "Decided, closed, or a rival has answered or ended; `seen` removes one."
    ]


Kind = Literal["invitations", "lobbies", "your_turn", "results"]

_UNDECIDED = Q(challenge__contest__closed_at=None, challenge__decided_for="")
_UNDER_WAY = Q(challenge__contest__opens_at__isnull=False)
_RIVALS = Seat.objects.filter(challenge=OuterRef("challenge"), answer=Answer.TAKEN, strength="")
_SEATS: dict[Kind, Q] = {
    "invitations": Q(answer=Answer.INVITED, challenge__contest__closed_at=None),
    "lobbies": Q(Exists(_RIVALS.exclude(id=OuterRef("id"))), answer=Answer.TAKEN)
    & _UNDECIDED
    & ~_UNDER_WAY,
    "your_turn": Q(answer=Answer.TAKEN)
    & _UNDECIDED
    & _UNDER_WAY
    & (Q(game=None) | Q(game__status=Status.PLAYING)),
    "results": Q(unseen=True),
}


def notices_json(player: Player) -> ChallengeNoticesJson:
    some, told = has_news(player), set[str]()
    lists: dict[str, object] = {}
    calls: list[CallJson] = []
    for kind, seats in _SEATS.items():
        found = [each for each in (_newest(player, seats) if some else ()) if each.id not in told]
        told |= {challenge.id for challenge in found}
        lists[kind] = [_notice_json(challenge, player) for challenge in found]
        calls += filter(None, (call_for(challenge, player) for challenge in found))
    return cast(ChallengeNoticesJson, lists | {"calls": calls})


def _newest(player: Player, seats: Q) -> Iterable[Challenge]:
    heard = player.seats.filter(seats, silenced=False)
    found = challenges_in_full().filter(id__in=heard.values("challenge"))
    return with_rosters(found).order_by("-created_at", "id")[:MOST]


def _notice_json(challenge: Challenge, player: Player) -> NoticeJson:
    asked = [s for s in challenge.roster if s.answer in (Answer.INVITED, Answer.DECLINED)]
    seats = [*challenge.seated, *asked]
    return {
        "id": challenge.id,
        "url": public_url(challenge.contest.page),
        "mode": cast(ModeName, challenge.mode),
        "status": cast(PhaseName, challenge.phase),
        "suits": challenge.contest.deal.suits,
        "rivals": [seat.player.public_name for seat in seats if seat.player != player],
        "sender": sender_of(challenge, player),
        "origin": cast(OriginName, challenge.origin),
        "news": news_for(challenge, player),
        **winner_json(challenge),
    }
