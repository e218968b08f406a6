"""Tournaments, the listings and the feed of public events: their records and their routes."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from datetime import date as Date
from datetime import datetime
from http import HTTPStatus
from typing import Literal, TypeAlias
from urllib.parse import urlencode

from spider.client.answers import Answer
from spider.client.connection import Connection, given, path_of
from spider.client.records import Absentee, Deal, Entry, FindingPage, Game

Detail: TypeAlias = Literal["full", "round", "brief"]


@dataclass(frozen=True)
class RoundEntry(Entry):
    points: float
    held: bool
    ranked: bool = True


@dataclass(frozen=True)
class Struck(Answer):
    """A result that is left out. `by` is `organiser` or `operator`."""

    player: str
    game: str
    by: str
    reason: str


@dataclass(frozen=True)
class Round(Answer):
    number: int
    status: str
    deal: Deal | None
    starts_at: datetime | None
    closes_at: datetime | None
    standings: list[RoundEntry]
    struck: list[Struck]
    clean_first: bool = False


@dataclass(frozen=True)
class Total(Answer):
    rank: int
    player: str
    player_id: str
    points: float
    by_round: list[float | None]


@dataclass(frozen=True)
class Tournament(Answer):
    """`round` is the one under way or next. `delay` says what that is waiting for, if anything."""

    id: str
    url: str
    name: str
    mode: str
    status: str
    suits: int
    undo: bool
    time_limit: int | None
    round: int
    rounds: list[Round]
    standings: list[Total]
    places: dict[str, int]
    removed: list[Absentee]
    starts_at: datetime | None
    next_round_at: datetime | None
    paused: bool
    delay: str | None
    weekly: bool = False
    time_zone: str = "UTC"

    @property
    def closed(self) -> bool:
        return self.status in ("finished", "cancelled")


@dataclass(frozen=True)
class Listing(Answer):
    """`kind` is `race` or `tournament`."""

    kind: str
    id: str
    url: str
    name: str
    status: str
    suits: int
    league: str | None
    players: int
    places: int
    starts_at: datetime | None


@dataclass(frozen=True)
class ListingPage(Answer):
    entries: list[Listing]
    next: str | None


@dataclass(frozen=True)
class Place(Answer):
    rank: int
    player: str
    points: float | None
    elapsed_ms: int | None
    runs: int | None
    demoted: bool | None = None


@dataclass(frozen=True)
class Happening(Answer):
    url: str
    suits: int
    date: Date | None
    name: str | None
    round: int | None
    closes_at: datetime | None
    podium: list[Place]
    corrects: str | None = None


@dataclass(frozen=True)
class PublicEvent(Answer):
    """`id` is the cursor from which to read on."""

    id: str
    type: str
    timestamp: datetime
    data: Happening


@dataclass(frozen=True)
class PublicEventPage(Answer):
    entries: list[PublicEvent]
    next: str | None


class TournamentCalls(Connection):
    def new_tournament(
        self,
        name: str,
        mode: Literal["race", "async"],
        suits: int,
        rounds: int,
        *,
        time_limit: int | None = None,
        break_seconds: int | None = None,
        window: int | None = None,
        undo: bool | None = None,
        league: Literal["people", "bots"] | None = None,
        listed: bool | None = None,
        club: str | None = None,
        starts_at: datetime | None = None,
        weekly: bool | None = None,
        time_zone: str | None = None,
    ) -> Tournament:
        """`starts_at` needs a time zone. Whatever is left out takes its default."""
        body = given(name=name, mode=mode, suits=suits, rounds=rounds, undo=undo)
        body |= given(time_limit=time_limit, window=window, **{"break": break_seconds})
        body |= given(league=league, listed=listed, club=club, weekly=weekly, time_zone=time_zone)
        body |= given(starts_at=starts_at and starts_at.isoformat())
        return Tournament.from_json(self.request("POST", "/tournaments", body))

    def change_tournament(self, id: str, **terms: str | int | None) -> Tournament:
        """Until it starts. `terms` have the API's names, and None stands for a default."""
        return Tournament.from_json(self.request("PATCH", path_of("tournaments", id), terms))

    def schedule_tournament(
        self,
        id: str,
        starts_at: datetime | None,
        *,
        weekly: bool | None = None,
        time_zone: str | None = None,
        once: bool = False,
    ) -> Tournament:
        """With `once`, later weeks keep their time."""
        body = given(weekly=weekly, time_zone=time_zone, once=once)
        body |= given(starts_at=starts_at and starts_at.isoformat())
        return self._act(id, "schedule", body)

    def remove_entrant(self, id: str, username: str) -> Tournament:
        return self._act(id, "remove", {"player": username})

    def readmit_entrant(self, id: str, username: str) -> Tournament:
        return self._act(id, "readmit", {"player": username})

    def tournament(self, id: str, *, detail: Detail = "full") -> Tournament:
        path = f"{path_of('tournaments', id)}?detail={detail}"
        return Tournament.from_json(self.request("GET", path))

    def join_tournament(self, id: str) -> Tournament:
        return self._act(id, "join")

    def leave_tournament(self, id: str) -> Tournament:
        return self._act(id, "leave")

    def start_tournament(self, id: str) -> Tournament:
        return self._act(id, "start")

    def end_tournament(self, id: str) -> Tournament:
        return self._act(id, "end")

    def play_tournament(self, id: str) -> Game | Tournament:
        """The player's game of the round under way, or else the tournament, in brief."""
        status, body = self._ensure(f"{path_of('tournaments', id, 'play')}?detail=brief")
        return Tournament.from_json(body) if status == HTTPStatus.ACCEPTED else Game.from_json(body)

    def round_signs(self, id: str, number: int) -> Iterator[FindingPage]:
        """The results of a finished round that were held, and why."""
        return self._pages(FindingPage, path_of("tournaments", id, "rounds", number, "signs"), "")

    def watch_tournament(
        self, id: str, *, detail: Detail = "full"
    ) -> Generator[Tournament, None, None]:
        path = f"{path_of('ws', 'tournaments', id)}?detail={detail}"
        for message in self._events_of("tournament", path):
            yield Tournament.from_json(message.get("tournament"))

    def listings(self) -> Iterator[Listing]:
        """The public races and tournaments that are live or coming."""
        for page in self._pages(ListingPage, "/listings", ""):
            yield from page.entries

    def public_events(self, after: str = "0") -> Iterator[PublicEvent]:
        """Those that have happened since the one whose `id` is `after`, oldest first."""
        for page in self._pages(PublicEventPage, "/events", urlencode({"after": after})):
            yield from page.entries

    def _act(self, id: str, action: str, body: Mapping[str, object] | None = None) -> Tournament:
        return Tournament.from_json(self._ensure(path_of("tournaments", id, action), body).body)
