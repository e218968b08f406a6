"""A line for each listed race or tournament."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypedDict, cast

from server.api.paging import PageJson
from server.api.times import Time, iso
from server.challenges.models import Challenge
from server.challenges.selectors.challenges import challenges_in_full, with_rosters
from server.games.payloads import LeagueName, ModeName, PhaseName
from server.tournaments.models import Tournament, terms
from server.tournaments.payloads.summaries import TournamentSummaryJson, summaries_json
from server.web.addresses import public_url


class ListingJson(TypedDict):
    kind: Literal["race", "tournament"]
    id: Annotated[str, "The challenge's or the tournament's."]
    url: str
    name: Annotated[str, "A race is named after its host."]
    mode: ModeName
    status: PhaseName
    suits: int
    league: Annotated[LeagueName | None, "Anyone may enter a race."]
    round_count: int
    players: int
    places: Annotated[int, "How many may enter."]
    starts_at: Time | None


class ListingPageJson(PageJson):
    entries: list[ListingJson]


def listings_json(rows: Sequence[tuple[Any, ...]]) -> list[ListingJson]:
    """For rows of `selectors.listed`."""
    ids = [id for _, id, *_ in rows]
    tournaments = summaries_json(list(Tournament.objects.filter(id__in=ids)))
    races = with_rosters(challenges_in_full().filter(id__in=ids))
    found = {
        each["id"]: each for each in (*map(_of_race, races), *map(_of_tournament, tournaments))
    }
    return [found[id] for id in ids if id in found]


def _of_race(race: Challenge) -> ListingJson:
    return {
        "kind": "race",
        "id": race.id,
        "url": public_url(race.contest.page),
        "name": f"{race.host.player.username}’s race" if race.host else "A race",
        "mode": "race",
        "status": cast(PhaseName, race.phase),
        "suits": race.contest.deal.suits,
        "league": None,
        "round_count": 1,
        "players": race.promised,
        "places": race.seats,
        "starts_at": iso(race.starts_at),
    }


def _of_tournament(summary: TournamentSummaryJson) -> ListingJson:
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
