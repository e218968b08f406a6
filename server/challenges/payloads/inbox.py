"""What is waiting for a player: invitations, turns to take, and results not looked at yet."""

from typing import Annotated, Literal, TypedDict, cast

from django.db.models import Q

from server.accounts.models import Player
from server.challenges.models import Answer, Challenge
from server.challenges.payloads.challenges import (
    OriginName,
    WinnerJson,
    winner_json,
)
from server.challenges.payloads.news import news_for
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


class ChallengeNoticesJson(TypedDict):
    invitations: Annotated[list[NoticeJson], "Answer each with `join`, `play` or `decline`."]
    your_turn: Annotated[list[NoticeJson], "Your game can be begun, or is being played."]
    results: Annotated[
        list[NoticeJson], "Decided, closed, or a rival has ended; `seen` removes one."
    ]


Kind = Literal["invitations", "your_turn", "results"]

_UNDER_WAY = Q(challenge__contest__opens_at__isnull=False)
_SEATS: dict[Kind, Q] = {
    "invitations": Q(answer=Answer.INVITED, challenge__contest__closed_at=None),
    "your_turn": Q(answer=Answer.TAKEN, challenge__contest__closed_at=None)
    & _UNDER_WAY
    & (Q(game=None) | Q(game__status=Status.PLAYING)),
    "results": Q(unseen=True),
}


def notices_json(player: Player) -> ChallengeNoticesJson:
    some = has_news(player)
    found = {kind: _notices(player, seats) if some else [] for kind, seats in _SEATS.items()}
    return cast(ChallengeNoticesJson, found)


def _notices(player: Player, seats: Q) -> list[NoticeJson]:
    heard = player.seats.filter(seats, silenced=False)
    found = challenges_in_full().filter(id__in=heard.values("challenge"))
    newest = with_rosters(found).order_by("-created_at", "id")[:MOST]
    return [_notice_json(challenge, player) for challenge in newest]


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
        "sender": _sender(challenge, player),
        "origin": cast(OriginName, challenge.origin),
        "news": news_for(challenge, player),
        **winner_json(challenge),
    }


def _sender(challenge: Challenge, player: Player) -> str | None:
    """It takes a query only if they have left."""
    if (mine := challenge.seat_of(player)) is None:
        return None
    seated = (seat.player for seat in challenge.roster if seat.player_id == mine.sender_id)
    sender = next(seated, None) or mine.sender
    return sender.public_name if sender else None
