"""Public events, as the feed and the webhooks give them: names, counts and times."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict, cast

from server.accounts.models import Player
from server.api.times import Day, Time, iso
from server.public_events.models import Happening
from server.web.addresses import public_url

#: Those who tie for a place are all on a podium, up to this many in all.
MAX_ON_PODIUM = 10

KindName = Literal[
    "daily.opened",
    "daily.closed",
    "daily.corrected",
    "round.opened",
    "round.closed",
    "round.corrected",
    "round.cancelled",
    "tournament.finished",
    "tournament.corrected",
    "tournament.cancelled",
]


class Place(TypedDict):
    rank: int
    player_id: str
    points: Annotated[float | None, "In a round or a tournament."]
    elapsed_ms: Annotated[int | None, "In a daily, for a win."]
    runs: Annotated[int | None, "In a daily."]
    demoted: Annotated[bool | None, "In a daily: a win that ranks lower for looking ahead."]


class PlaceJson(Place):
    player: str


class HappeningJson(TypedDict):
    url: Annotated[str, "The page of the daily or the tournament."]
    suits: int
    date: Annotated[Day | None, "A daily's."]
    name: Annotated[str | None, "A tournament's, as its organiser wrote it."]
    round: int | None
    closes_at: Annotated[Time | None, "When what has opened will close, at the latest."]
    podium: Annotated[list[PlaceJson], "Less those who have since been banned or deleted."]
    corrects: Annotated[str | None, "In a correction: the id of the event that it replaces."]


class PublicEventJson(TypedDict):
    id: Annotated[str, "Give it as `after` to get the events that follow."]
    type: KindName
    timestamp: Time
    data: HappeningJson


class PublicEventPageJson(TypedDict):
    entries: list[PublicEventJson]
    cursor: Annotated[str, "Give it as `after` next time, even if this page is empty."]
    next: Annotated[str | None, "The next page's URL, if more events are there already."]


def events_json(events: Sequence[Happening]) -> list[PublicEventJson]:
    ids = {place["player_id"] for event in events for place in event.podium}
    names = dict(Player.objects.filter(id__in=ids, is_active=True).values_list("id", "username"))
    return [_event_json(event, names) for event in events]


def _event_json(event: Happening, names: dict[str, str]) -> PublicEventJson:
    places: list[Place] = [place for place in event.podium if place["player_id"] in names]
    return {
        "id": str(event.id),
        "type": cast(KindName, event.kind),
        "timestamp": iso(event.created_at),
        "data": {
            "url": public_url(event.page),
            "suits": event.suits,
            "date": event.date.isoformat() if event.date else None,
            "name": event.name or None,
            "round": event.round,
            "closes_at": iso(event.closes_at),
            "podium": [{**place, "player": names[place["player_id"]]} for place in places],
            "corrects": str(event.corrects) if event.corrects else None,
        },
    }
