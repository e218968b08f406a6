"""What anyone with its link is shown of a challenge: counts and times, never a card or a move."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal, TypedDict, cast

from django.utils import timezone

from server.accounts.models import Player
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.challenges.models import Answer, Challenge, Seat
from server.challenges.payloads.outcomes import Outcome, feat_of, outcome_of, verdict_title
from server.challenges.payloads.ratings import ratings_of
from server.challenges.selectors.challenges import (
    challenges_in_full,
    ranked_seats,
    with_rosters,
)
from server.challenges.selectors.decisions import Verdict, decided_game, verdict, winner_of
from server.core.words import worded
from server.deals.payloads import DealJson, deal_json
from server.games.payloads import EntryJson, ModeName, PhaseName, entry_json
from server.games.selectors import absence
from server.games.selectors.progress import FIRST_FACE_DOWN, MomentJson, SplitJson
from server.web.addresses import public_url

OriginName = Literal["link", "game", "pairing", "computer", "rematch"]
CancellationName = Literal["left", "declined", "not_begun"]

_EXPORTED_AT_ONCE = 50


class RatingChangeJson(TypedDict):
    before: int
    after: int


class StandingJson(EntryJson):
    """A seated player. One who has not begun has status `waiting`, and no `rank` or `game`."""

    here: Annotated[bool, "In a lobby: they have called `join` or `play` in the last 30 s."]
    ready: Annotated[bool, "In a lobby: they have called `play` in the last 30 s."]
    held: Annotated[bool, "It waits for review, and gains nothing until it is approved."]
    assisted: Annotated[bool, "A carried game that used hints or an outlook, or began midway."]
    rating: Annotated[RatingChangeJson | None, "Once a rated race has been applied."]
    verdict: Annotated[Verdict | None, "In an async friendly: how they did against its sender."]
    feat: Annotated[str | None, "In an async challenge: their ended game's figures, in words."]
    expires_at: Annotated[Time | None, "They have left a race. Unless they return, it ends then."]


class AbsenteeJson(TypedDict):
    player: str
    player_id: str


class WinnerJson(TypedDict):
    winner: Annotated[str | None, "A username, once finished; null on a tie."]
    winner_held: Annotated[bool, "The winner's result is waiting for an operator's review."]
    decided: Annotated[str | None, "The winner, from the moment that nobody can beat or tie them."]
    forfeit: Annotated[str | None, "In async pairing: who lost by not beginning in time."]


class OutcomeJson(TypedDict):
    """How a challenge ended, in words."""

    title: str
    detail: str
    player_id: Annotated[str | None, "Whom the title names: the winner, or who forfeited."]
    own_title: Annotated[str | None, "What that player reads in place of `title`."]


class VerdictTitlesJson(TypedDict):
    """Each `verdict`, in words for a friend who has it."""

    won: str
    lost: str
    tied: str


class ChallengeJson(WinnerJson):
    id: str
    url: Annotated[str, "Its page: the link to share."]
    mode: ModeName
    status: Annotated[
        PhaseName, "A race is `open` until `starts_at`; an async challenge, while a seat is free."
    ]
    deal: DealJson
    seats: int
    undo: bool
    time_limit: Annotated[int | None, "In seconds."]
    starts_at: Annotated[Time | None, "A race's, once its countdown has begun."]
    closes_at: Time | None
    standings: list[StandingJson]
    outcome: Annotated[OutcomeJson | None, "Once it is decided, finished or cancelled."]
    verdict_titles: Annotated[VerdictTitlesJson | None, "Once any standing has a `verdict`."]
    origin: OriginName
    ranked: Annotated[bool, "False for a friendly: a challenge whose deal may be known."]
    rated: bool
    listed: bool
    host: Annotated[str | None, "The id of whoever has been seated longest, and is not away."]
    invited: Annotated[list[AbsenteeJson], "A seat is kept for each until they answer."]
    declined: list[AbsenteeJson]
    dropped: Annotated[list[AbsenteeJson], "They were away when the host started the race."]
    removed: Annotated[list[AbsenteeJson], "The host took their seats away."]
    struck: Annotated[list[AbsenteeJson], "Left out of the standings: voided, or banned."]
    cancellation: Annotated[CancellationName | None, "Why it was cancelled."]
    cancels_at: Annotated[Time | None, "When a race is cancelled if its countdown has not begun."]
    rematch: Annotated[str | None, "The id of the challenge that follows this one."]
    created_at: Time
    now: Annotated[Time, "The server's clock when it was read: count down and order by it."]


class ChallengePageJson(PageJson):
    entries: list[ChallengeJson]


class GhostJson(TypedDict):
    player: str
    moments: list[MomentJson]


class SplitsJson(TypedDict):
    entries: Annotated[list[SplitJson], "In the order of the standings."]


def challenge_json(challenge: Challenge) -> ChallengeJson:
    now, contest = timezone.now(), challenge.contest
    host, in_lobby = challenge.host, challenge.in_lobby
    ranked, winners = ranked_seats(challenge), winner_json(challenge)
    outcome = outcome_of(challenge, ranked, decided=winners["decided"] is not None)
    sender = host if challenge.is_friends_link else None
    places: list[tuple[int | None, Seat]] = [*ranked]
    places += [(None, seat) for seat in challenge.seated if not (seat.game or seat.struck)]
    expiries = absence.expiries(challenge.games, now)
    standings = [
        _standing_json(challenge, rank, seat, now, sender, expiries.get(seat.game_id or ""))
        for rank, seat in places
    ]
    judged = any(entry["verdict"] for entry in standings)
    return {
        "id": challenge.id,
        "url": public_url(contest.page),
        "mode": cast(ModeName, challenge.mode),
        "status": cast(PhaseName, challenge.phase),
        "deal": deal_json(contest.deal),
        "seats": challenge.seats,
        "undo": contest.undo,
        "time_limit": contest.time_limit,
        "starts_at": iso(challenge.starts_at),
        "closes_at": iso(contest.closes_at),
        "standings": standings,
        **winners,
        "outcome": _outcome_json(outcome) if outcome else None,
        "verdict_titles": _verdict_titles_json(sender) if sender and judged else None,
        "origin": cast(OriginName, challenge.origin),
        "ranked": contest.ranks_new_games,
        "rated": challenge.is_rated,
        "listed": challenge.listed,
        "host": host.player_id if host else None,
        "invited": _absentees(challenge.answered(Answer.INVITED)),
        "declined": _absentees(challenge.answered(Answer.DECLINED)),
        "dropped": _absentees(challenge.answered(Answer.DROPPED)),
        "removed": _absentees(challenge.answered(Answer.REMOVED)),
        "struck": _absentees([seat for seat in challenge.seated if seat.struck]),
        "cancellation": cast(CancellationName, challenge.cancellation) or None,
        "cancels_at": iso(challenge.lobby_closes_at) if in_lobby else None,
        "rematch": challenge.rematch_id,
        "created_at": iso(challenge.created_at),
        "now": iso(challenge.read_at or now),
    }


def winner_json(challenge: Challenge) -> WinnerJson:
    game, decided = winner_of(challenge), decided_game(challenge, timezone.now())
    return {
        "winner": game.player.public_name if game else None,
        "winner_held": bool(game and game.held),
        "decided": decided.player.public_name if decided else None,
        "forfeit": challenge.forfeit.player.public_name if challenge.forfeit else None,
    }


def export(player: Player) -> dict[str, object]:
    return {"ratings": ratings_of(player), "challenges": _exported_challenges(player)}


def _exported_challenges(player: Player) -> Iterator[ChallengeJson]:
    """Declined invitations too, since they are kept."""
    everything = challenges_in_full().filter(seat__player=player).order_by("-created_at", "id")
    ids = list(everything.values_list("id", flat=True))
    for start in range(0, len(ids), _EXPORTED_AT_ONCE):
        batch = everything.filter(id__in=ids[start : start + _EXPORTED_AT_ONCE])
        yield from map(challenge_json, with_rosters(batch))


def _outcome_json(outcome: Outcome) -> OutcomeJson:
    return {
        "title": worded(outcome.title),
        "detail": worded(outcome.detail),
        "player_id": outcome.player_id,
        "own_title": worded(outcome.own_title) if outcome.own_title else None,
    }


def _verdict_titles_json(sender: Seat) -> VerdictTitlesJson:
    name = sender.player.public_name
    return {
        "won": worded(verdict_title("won", name)),
        "lost": worded(verdict_title("lost", name)),
        "tied": worded(verdict_title("tied", name)),
    }


def _standing_json(
    challenge: Challenge,
    rank: int | None,
    seat: Seat,
    now: datetime,
    sender: Seat | None,
    expires_at: datetime | None,
) -> StandingJson:
    game, before, after = seat.game, seat.points_before, seat.points_after
    in_lobby = challenge.in_lobby
    return {
        **(entry_json(rank, game, now) if game else _waiting_json(seat)),
        "here": in_lobby and seat.is_here(now),
        "ready": in_lobby and seat.is_ready(now),
        "held": game is not None and game.held,
        "assisted": game is not None and game.assisted,
        "rating": None if before is None or after is None else {"before": before, "after": after},
        "verdict": _verdict(seat, sender) if sender and seat != sender else None,
        # A race is pushed at every move, and its page has no use for this.
        "feat": worded(feat_of(game)) if game and not (game.playing or challenge.is_race) else None,
        "expires_at": iso(expires_at),
    }


def _verdict(seat: Seat, sender: Seat) -> Verdict | None:
    game, against = seat.game, None if sender.struck else sender.game
    return (
        verdict(game, against)
        if game and against and not (game.playing or against.playing)
        else None
    )


def _waiting_json(seat: Seat) -> EntryJson:
    return {
        "rank": None,
        "player": seat.player.public_name,
        "player_id": seat.player_id,
        "bot": seat.player.bot,
        "game": None,
        "status": "waiting",
        "elapsed_ms": 0,
        "move_count": 0,
        "undo_count": 0,
        "runs": 0,
        "face_down": FIRST_FACE_DOWN,
        "looked_ahead": False,
        "demoted": False,
    }


def _absentees(seats: list[Seat]) -> list[AbsenteeJson]:
    return [{"player": seat.player.public_name, "player_id": seat.player_id} for seat in seats]
