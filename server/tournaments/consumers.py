from functools import partial
from typing import Any, Literal, TypedDict

from server.api.fields import validated
from server.api.sockets import Protocol
from server.clubs.models import club_topic
from server.clubs.selectors.clubs import members_among
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject
from server.tournaments.payloads.tournaments import Detail, TournamentJson, tournament_json
from server.tournaments.selectors.tournaments import require_visible, tournament_by_id
from server.tournaments.serializers import DetailQuery
from server.tournaments.services import lifecycle


class TournamentMessageJson(TypedDict):
    type: Literal["tournament"]
    tournament: TournamentJson


class TournamentConsumer(StateConsumer):
    """All see the same, so one read serves every socket that asks for the same detail."""

    protocol = Protocol([TournamentMessageJson], "anyone, or its club's members", DetailQuery)

    def subject(self, **path: Any) -> Subject:
        tournament, detail = (
            tournament_by_id(path["id"]),
            validated(DetailQuery, self.query)["detail"],
        )
        if club_id := tournament.club_id:
            self.private = True
            self.check_login()
            require_visible(tournament, self.caller)
        return Subject(
            f"{tournament.topic}.{detail}",
            (tournament.topic, club_topic(club_id)) if club_id else (tournament.topic,),
            partial(_load, tournament.id, detail),
            news=_without_clocks,
            paced=True,
            audience=partial(members_among, club_id) if club_id else None,
        )


def _load(tournament_id: str, detail: Detail) -> State:
    tournament = tournament_json(lifecycle.current(tournament_id), detail)
    return {"type": "tournament", "tournament": tournament}


def _without_clocks(state: State) -> object:
    tournament = state["tournament"]
    rounds = [
        each | {"standings": [entry | {"elapsed_ms": None} for entry in each["standings"]]}
        if each["status"] == "running"
        else each
        for each in tournament["rounds"]
    ]
    return tournament | {"now": None, "rounds": rounds}
