"""A tournament without its results, for lists and links."""

from collections.abc import Sequence
from typing import Annotated, TypedDict, cast

from django.db.models import Count

from server.api.paging import PageJson
from server.api.times import Time, iso
from server.games.payloads import LeagueName, ListingJson, ModeName, PhaseName
from server.tournaments.models import Entrant, EntrantState, Tournament, terms
from server.web.addresses import public_url


class TermsJson(TypedDict):
    id: str
    url: Annotated[str, "Its page: the link to share."]
    name: str
    mode: ModeName
    status: Annotated[PhaseName, "`open` until it is started."]
    round: Annotated[int, "The round under way or next, from 1. In the end, the last played."]
    round_count: int
    suits: int
    league: LeagueName
    undo: bool
    time_limit: Annotated[int | None, "Seconds for each game."]
    window: Annotated[int | None, "Seconds for which an async round is open."]
    listed: bool
    starts_at: Time | None
    weekly: bool
    time_zone: Annotated[str, "A weekly tournament keeps its local time in this zone."]
    moved_from: Annotated[Time | None, "Its series' start for this week, if it alone was moved."]
    joinable: Annotated[bool, "Whether it has a round left that a newcomer could play."]


class TournamentSummaryJson(TermsJson):
    entrants: int


class TournamentPageJson(PageJson):
    entries: list[TournamentSummaryJson]


def terms_json(tournament: Tournament) -> TermsJson:
    return {
        "id": tournament.id,
        "url": public_url(tournament.page),
        "name": tournament.name,
        "mode": cast(ModeName, tournament.mode),
        "status": cast(PhaseName, tournament.status),
        "round": tournament.round,
        "round_count": tournament.round_count,
        "suits": tournament.suits,
        "league": cast(LeagueName, tournament.league),
        "undo": tournament.undo,
        "time_limit": tournament.time_limit,
        "window": tournament.window,
        "listed": tournament.listed,
        "starts_at": iso(tournament.starts_at),
        "weekly": tournament.weekly_from is not None,
        "time_zone": tournament.time_zone,
        "moved_from": iso(tournament.moved_from),
        "joinable": tournament.takes_entrants,
    }


def summaries_json(tournaments: Sequence[Tournament]) -> list[TournamentSummaryJson]:
    entrants = Entrant.objects.filter(tournament__in=tournaments, player__is_active=True)
    ranked = entrants.exclude(state=EntrantState.REMOVED)
    counts = dict(ranked.values_list("tournament").annotate(Count("id")))
    return [{**terms_json(each), "entrants": counts.get(each.id, 0)} for each in tournaments]


def listings_json(ids: Sequence[str]) -> list[ListingJson]:
    return list(map(_listing_json, summaries_json(list(Tournament.objects.filter(id__in=ids)))))


def _listing_json(summary: TournamentSummaryJson) -> ListingJson:
    return {
        "kind": "tournament",
        "id": summary["id"],
        "url": summary["url"],
        "name": summary["name"],
        "mode": summary["mode"],
        "status": summary["status"],
        "suits": summary["suits"],
        "league": summary["league"],
        "round_count": summary["round_count"],
        "players": summary["entrants"],
        "places": terms.MAX_ENTRANTS,
        "starts_at": summary["starts_at"],
        "joinable": summary["joinable"] and summary["entrants"] < terms.MAX_ENTRANTS,
    }
