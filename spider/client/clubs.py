"""Clubs: their records and their routes."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from spider.client.answers import Answer
from spider.client.connection import Connection, path_of
from spider.client.records import Entry

League = Literal["people", "bots"]


@dataclass(frozen=True)
class Member(Answer):
    player: str
    player_id: str
    bot: bool
    owner: bool


@dataclass(frozen=True)
class Club(Answer):
    id: str
    name: str
    code: str
    invitation: str
    members: list[Member]


@dataclass(frozen=True)
class ClubDaily(Answer):
    """A daily among the members. `playing` and `waiting` name those who have no result yet."""

    date: date
    entries: list[Entry]
    count: int
    playing: list[str]
    waiting: list[str]
    next: str | None


@dataclass(frozen=True)
class SeasonEntry(Answer):
    rank: int
    player: str
    player_id: str
    points: float
    days: int


@dataclass(frozen=True)
class Season(Answer):
    month: str
    finished: bool
    entries: list[SeasonEntry]


class ClubCalls(Connection):
    def new_club(self, name: str) -> Club:
        return Club.from_json(self.request("POST", "/clubs", {"name": name}))

    def club(self, id: str) -> Club:
        return Club.from_json(self.request("GET", path_of("clubs", id)))

    def join_club(self, id: str, code: str) -> Club:
        return Club.from_json(self._ensure(path_of("clubs", id, "join"), {"code": code}).body)

    def club_daily(
        self, id: str, suits: int, day: date | str = "today", *, league: League = "people"
    ) -> Iterator[ClubDaily]:
        """Its pages, best first. There is always one."""
        return self._pages(ClubDaily, path_of("clubs", id, "daily", day, suits), f"league={league}")

    def season(self, id: str, month: str, suits: int, *, league: League = "people") -> Season:
        """`month` is written like `2031-03`."""
        path = f"{path_of('clubs', id, 'seasons', month, suits)}?league={league}"
        return Season.from_json(self.request("GET", path))

    def watch_club_daily(
        self, id: str, suits: int, day: date | str = "today", *, league: League = "people"
    ) -> Generator[ClubDaily, None, None]:
        # Asking for the date first keeps a reconnection after midnight on the same daily.
        day = next(self.club_daily(id, suits, day)).date
        path = f"{path_of('ws', 'clubs', id, 'daily', day, suits)}?league={league}"
        for message in self._events_of("club_daily", path):
            yield ClubDaily.from_json(message)
