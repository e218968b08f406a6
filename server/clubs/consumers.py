from datetime import date
from functools import partial
from typing import Any, Literal

from server.api.fields import validated
from server.api.sockets import Protocol
from server.clubs.models import club_topic
from server.clubs.payloads.tables import ClubDailyJson, daily_json
from server.clubs.selectors.clubs import members_among, membership
from server.daily.selectors import daily_of
from server.games.serializers import BoardQuery
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject


class ClubDailyMessageJson(ClubDailyJson):
    type: Literal["club_daily"]


class ClubDailyConsumer(StateConsumer):
    """All of a daily's standings among a club's members."""

    protocol = Protocol([ClubDailyMessageJson], "members", BoardQuery)
    private = True

    def subject(self, **path: Any) -> Subject:
        club_id, query = (
            membership(self.caller, path["id"]).club_id,
            validated(BoardQuery, self.query),
        )
        asked = (
            daily_of(path["date"], path["suits"]).date,
            path["suits"],
            query["league"],
            query["order"],
        )
        topic = club_topic(club_id)
        return Subject(
            ".".join(map(str, (topic, *asked))),
            (topic,),
            partial(_load, club_id, *asked),
            paced=True,
            audience=partial(members_among, club_id),
        )


def _load(club_id: str, day: date, suits: int, league: str, order: str) -> State:
    return {"type": "club_daily", **daily_json(club_id, daily_of(day, suits), league, order)}
