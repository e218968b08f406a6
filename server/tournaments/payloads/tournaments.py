"""A tournament with its rounds and standings, at each level of detail."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Final, Literal, TypedDict, cast

from django.utils import timezone

from server.accounts.models import Player
from server.api.times import Time, iso
from server.deals.payloads import DealJson, deal_json
from server.games.models import Phase
from server.games.payloads import CleanFirst, EntryJson, PhaseName, row_json
from server.tournaments.models import EntrantState, Notice, Round, Tournament
from server.tournaments.payloads.summaries import TermsJson, terms_json
from server.tournaments.selectors.results import Results, RoundResults, StruckBy
from server.tournaments.selectors.tournaments import tournaments_of, week_before
from server.web.addresses import public_url

Detail = Literal["full", "round", "brief"]
LEADERS: Final = 5

#: `break` is a keyword, so it cannot be written in a class.
_BreakJson = TypedDict("_BreakJson", {"break": Annotated[int, "Seconds between rounds."]})


class RoundEntryJson(EntryJson):
    points: Annotated[float, "While the game is being played: as it stands."]
    held: Annotated[bool, "It waits for review, and scores nothing until it is approved."]
    ranked: Annotated[bool, "False if a backup was restored before it ended. It scores nothing."]


class StruckJson(TypedDict):
    player: str
    player_id: str
    game: str
    by: Annotated[StruckBy, "An operator voids a result, or bans its player."]
    reason: str


class RoundJson(TypedDict):
    number: int
    status: Annotated[PhaseName, "`open` until it begins, and `cancelled` if it never will."]
    deal: DealJson | None
    clean_first: CleanFirst
    starts_at: Time | None
    closes_at: Annotated[Time | None, "At the latest. Once it is finished, when it did close."]
    standings: list[RoundEntryJson]
    struck: Annotated[list[StruckJson], "The results that are left out of the standings."]


class TotalJson(TypedDict):
    rank: int
    player: str
    player_id: str
    bot: bool
    points: float
    by_round: Annotated[list[float | None], "For each round begun; null where no game counts."]
    entered: Annotated[bool, "False once they have left."]


class EntrantJson(TypedDict):
    player: str
    player_id: str


class ClubLinkJson(TypedDict):
    id: str
    name: str


class TournamentJson(TermsJson, _BreakJson):
    rounds: list[RoundJson]
    standings: Annotated[list[TotalJson], "Every entrant, best first. Empty with `detail=brief`."]
    places: Annotated[
        dict[str, int], "With `detail=brief`: each rank in the latest round, by player's id."
    ]
    removed: Annotated[list[EntrantJson], "The organiser took them out, with their results."]
    organiser: EntrantJson | None
    club: ClubLinkJson | None
    next_round_at: Annotated[Time | None, "Null during a round, and while paused or delayed."]
    paused: Annotated[bool, "No further round begins until the organiser resumes."]
    delay: Annotated[Literal["deal", "players"] | None, "What the next round is waiting for."]
    ended_early: bool
    next: Annotated[str | None, "The id of next week's, once this one has started."]
    previous: Annotated[str | None, "The id of last week's."]
    invitation: Annotated[str, "The link to share. A club's holds the club's code."]
    now: Annotated[Time, "The server's clock when it was read: count down and order by it."]


def tournament_json(tournament: Tournament, detail: Detail = "full") -> TournamentJson:
    """With `round`, only the latest round has standings. `brief` cuts those to the leaders."""
    now, organiser, club = timezone.now(), tournament.organiser, tournament.club
    begun = rounds_of(tournament)
    results = Results(tournament, begun[-1:] if detail == "brief" else begun)
    rounds = [_round_json(each, results, _shown(each, begun, detail), now) for each in begun]
    latest = results.rounds[len(begun)].ranked if begun and detail == "brief" else []
    next_round_at = tournament.due_round_at
    return {
        **terms_json(tournament),
        "break": tournament.break_seconds,
        "rounds": [*rounds, *_rounds_to_come(tournament, len(begun), next_round_at)],
        "standings": [] if detail == "brief" else totals_json(results),
        "places": {row.player_id: rank for rank, row in latest},
        "removed": [
            {"player": entrant.username, "player_id": id}
            for id, entrant in results.entrants.items()
            if entrant.state == EntrantState.REMOVED
        ],
        "organiser": {"player": organiser.public_name, "player_id": organiser.id}
        if organiser
        else None,
        "club": {"id": club.id, "name": club.name} if club else None,
        "next_round_at": iso(next_round_at),
        "paused": tournament.paused_at is not None,
        "delay": cast(Literal["deal", "players"], tournament.delay) or None,
        "ended_early": tournament.ended_early,
        "next": tournament.following_id,
        "previous": week_before(tournament),
        "invitation": public_url(tournament.invitation_page),
        "now": iso(tournament.read_at or now),
    }


def rounds_of(tournament: Tournament) -> list[Round]:
    """Those that had begun when the tournament was read."""
    begun = tournament.rounds.filter(number__lte=tournament.rounds_begun)
    return list(begun.select_related("contest__deal").order_by("number"))


def totals_json(results: Results) -> list[TotalJson]:
    scores = [
        {row.player_id: 0.0 for _, row in each.ranked} | each.points
        for each in results.rounds.values()
    ]
    return [
        {
            "rank": rank,
            "player": results.entrants[id].username,
            "player_id": id,
            "bot": results.entrants[id].bot,
            "points": points,
            "by_round": [each.get(id) for each in scores],
            "entered": results.entrants[id].state == EntrantState.ENTERED,
        }
        for rank, id, points in results.totals()
    ]


def standings_rows(tournament: Tournament) -> Iterator[tuple[str | float | None, ...]]:
    begun = rounds_of(tournament)
    yield "rank", "player", "points", *(f"round {each.number}" for each in begun)
    for total in totals_json(Results(tournament, begun)):
        yield total["rank"], total["player"], total["points"], *total["by_round"]


def export(player: Player) -> dict[str, object]:
    ids = list(tournaments_of(player).values_list("id", flat=True))
    found = (each for id in ids for each in Tournament.objects.filter(id=id))
    notices = Notice.objects.filter(player=player).order_by("id")
    return {
        "tournaments": (_without_code(tournament_json(each, "round")) for each in found),
        "tournament_notices": list(notices.values("tournament_id", "news")),
    }


def _without_code(tournament: TournamentJson) -> TournamentJson:
    return tournament | {"invitation": tournament["url"]}


def _shown(one: Round, begun: list[Round], detail: Detail) -> int | None:
    """How many of its standings are shown, where that is not all."""
    if detail == "full":
        return None
    return 0 if one is not begun[-1] else LEADERS if detail == "brief" else None


def _round_json(one: Round, everything: Results, shown: int | None, now: datetime) -> RoundJson:
    contest, results = one.contest, everything.rounds.get(one.number, RoundResults([], {}, []))
    return {
        "number": one.number,
        "status": "finished" if contest.is_closed else "running",
        "deal": deal_json(contest.deal),
        "clean_first": contest.clean_first,
        "starts_at": iso(contest.opens_at),
        "closes_at": iso(contest.closed_at or contest.closes_at),
        "standings": [
            {
                **row_json(rank, row, now),
                "points": results.points.get(row.player_id, 0.0),
                "held": row.held,
                "ranked": row.ranked,
            }
            for rank, row in results.ranked[:shown]
        ],
        "struck": [
            {
                "player": row.username,
                "player_id": row.player_id,
                "game": row.id,
                "by": by,
                "reason": reason,
            }
            for row, by, reason in results.struck
        ],
    }


def _rounds_to_come(
    tournament: Tournament, begun: int, next_round_at: datetime | None
) -> Iterator[RoundJson]:
    status = Phase.OPEN if tournament.has_more_rounds else Phase.CANCELLED
    for number in range(begun + 1, tournament.round_count + 1):
        deal = tournament.next_deal if number == begun + 1 else None
        yield {
            "number": number,
            "status": cast(PhaseName, status),
            "deal": deal_json(deal) if deal else None,
            "clean_first": not tournament.is_race,
            "starts_at": iso(next_round_at) if number == begun + 1 else None,
            "closes_at": None,
            "standings": [],
            "struck": [],
        }
