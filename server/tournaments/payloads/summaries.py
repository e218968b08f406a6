"""A tournament without its results, for lists, inboxes and links."""

from collections.abc import Sequence
from typing import Annotated, TypedDict, cast

from django.db.models import Count
from django.utils import timezone

from server.accounts.models import Player
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.core.words import worded
from server.games.models import Phase
from server.games.payloads import LeagueName, ListingJson, ModeName, PhaseName
from server.tournaments.models import Entrant, EntrantState, Tournament, terms
from server.tournaments.selectors.tournaments import awaiting
from server.web.addresses import public_url
from spider.words import say

#: The newest this many are in an inbox.
MOST_NOTICES = 50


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


class TournamentSummaryJson(TermsJson):
    entrants: int


class TournamentPageJson(PageJson):
    entries: list[TournamentSummaryJson]


class ReminderJson(TypedDict):
    id: Annotated[str, "The tournament's."]
    url: str
    name: str
    status: PhaseName
    news: Annotated[str, "What is waiting, in words for the caller."]
    until: Annotated[Time | None, "When it starts, or when the round closes."]


class RemindersJson(TypedDict):
    tournaments: Annotated[list[ReminderJson], "A round to play, a start, or a result to see."]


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
    }


def reminders_json(player: Player) -> RemindersJson:
    waiting = awaiting(player, timezone.now() + terms.STARTS_SOON, MOST_NOTICES)
    return {"tournaments": list(map(_reminder_json, waiting))}


def _reminder_json(tournament: Tournament) -> ReminderJson:
    contest, until, name = tournament.contest, None, tournament.name
    if tournament.status == Phase.FINISHED:
        news = say("“%(tournament)s” has finished.", tournament=name)
    elif tournament.is_over:
        news = say("“%(tournament)s” was cancelled.", tournament=name)
    elif tournament.status == Phase.OPEN:
        news, until = say("“%(tournament)s” starts soon.", tournament=name), tournament.starts_at
    elif tournament.window and contest and contest.closes_at:
        until = contest.closes_at
        named = {"tournament": name, "round": tournament.round, "rounds": tournament.round_count}
        if (until - timezone.now()).total_seconds() <= terms.LAST_CALL * tournament.window:
            news = say("“%(tournament)s” closes round %(round)s of %(rounds)s soon.", **named)
        else:
            news = say("“%(tournament)s” has opened round %(round)s of %(rounds)s.", **named)
    else:
        news = say("“%(tournament)s” is under way.", tournament=name)
    return {
        "id": tournament.id,
        "url": public_url(tournament.page),
        "name": tournament.name,
        "status": cast(PhaseName, tournament.status),
        "news": worded(news),
        "until": iso(until),
    }
