"""What the listings say of a race."""

from collections.abc import Sequence
from typing import cast

from server.api.times import iso
from server.challenges.models import Challenge
from server.challenges.selectors.challenges import challenges_in_full, with_rosters
from server.core.words import worded
from server.games.payloads import ListingJson, PhaseName
from server.web.addresses import public_url
from spider.words import say


def listings_json(ids: Sequence[str]) -> list[ListingJson]:
    return list(map(_of_race, with_rosters(challenges_in_full().filter(id__in=ids))))


def _of_race(race: Challenge) -> ListingJson:
    host = race.host
    name = say("%(player)s’s race", player=host.player.public_name) if host else say("A race")
    return {
        "kind": "race",
        "id": race.id,
        "url": public_url(race.contest.page),
        "name": worded(name),
        "mode": "race",
        "status": cast(PhaseName, race.phase),
        "suits": race.contest.deal.suits,
        "league": None,
        "round_count": 1,
        "players": race.promised,
        "places": race.seats,
        "starts_at": iso(race.starts_at),
        "joinable": race.starts_at is None and race.promised < race.seats,
    }
