"""The records of an inbox."""

from dataclasses import dataclass
from datetime import datetime

from spider.client.answers import Answer


@dataclass(frozen=True)
class Notice(Answer):
    """A challenge in brief. `id` is the challenge's."""

    id: str
    url: str
    mode: str
    status: str
    suits: int
    rivals: list[str]
    winner: str | None
    decided: str | None = None
    forfeit: str | None = None
    news: str | None = None


@dataclass(frozen=True)
class Reminder(Answer):
    """A tournament that is waiting for the player. `id` is the tournament's."""

    id: str
    url: str
    name: str
    status: str
    news: str
    until: datetime | None


@dataclass(frozen=True)
class Call(Answer):
    """Something that needs the player now. `before` holds in place of `news` until `starts_at`."""

    id: str
    url: str
    news: str
    starts_at: datetime | None
    before: str | None


@dataclass(frozen=True)
class Inbox(Answer):
    invitations: list[Notice]
    your_turn: list[Notice]
    results: list[Notice]
    tournaments: list[Reminder] | None = None
    lobbies: list[Notice] | None = None
    calls: list[Call] | None = None
