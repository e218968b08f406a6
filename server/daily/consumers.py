from datetime import date
from functools import partial
from typing import Any, Literal, TypedDict

from django.utils import timezone

from server.api.fields import validated
from server.api.paging import DEFAULT_PAGE
from server.api.sockets import Protocol
from server.daily import selectors
from server.daily.models import daily_topic
from server.games.payloads import EntryJson, leaderboard_json
from server.games.selectors.leaderboards import Leaderboard
from server.games.serializers import BoardQuery
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject


class LeaderboardMessageJson(TypedDict):
    type: Literal["leaderboard"]
    entries: list[EntryJson]
    count: int


class LeaderboardConsumer(StateConsumer):
    """The first page of a leaderboard. Today's is empty until it is published."""

    protocol = Protocol([LeaderboardMessageJson], query=BoardQuery)

    def subject(self, **path: Any) -> Subject:
        day, suits, query = path["date"], path["suits"], validated(BoardQuery, self.query)
        if day != timezone.localdate():
            selectors.daily_of(day, suits)
        topic, league, order = daily_topic(day, suits), query["league"], query["order"]
        load = partial(_load, day, suits, league, order)
        return Subject(f"{topic}.{league}.{order}", (topic,), load)


def _load(day: date, suits: int, league: str, order: str) -> State:
    daily = selectors.published().filter(date=day, suits=suits).first()
    if daily is None:
        return {"type": "leaderboard", "entries": [], "count": 0}
    page = leaderboard_json(Leaderboard(daily.contest, league, order), DEFAULT_PAGE)
    return {"type": "leaderboard", "entries": page["entries"], "count": page["count"]}
