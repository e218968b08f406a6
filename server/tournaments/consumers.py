from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from server.api.fields import validated
from server.api.sockets import Protocol
from server.clubs.models import club_topic
from server.clubs.selectors.clubs import members_among
from server.games.payloads import GameJson, game_json
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject
from server.tournaments.models import Tournament
from server.tournaments.payloads.tournaments import Detail, TournamentJson, tournament_json
from server.tournaments.selectors.tournaments import (
    games_under_way,
    require_visible,
    tournament_by_id,
)
from server.tournaments.serializers import DetailQuery
from server.tournaments.services import lifecycle


class TournamentMessageJson(TypedDict):
    type: Literal["tournament"]
    tournament: TournamentJson


class SeatMessageJson(TypedDict):
    type: Literal["seat"]
    game: Annotated[
        GameJson | None, "Yours in the race round under way. Its own socket has its moves."
    ]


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
            _topics_of(tournament),
            partial(_load, tournament.id, detail),
            news=_without_clocks,
            paced=True,
            audience=partial(members_among, club_id) if club_id else None,
        )


class SeatConsumer(StateConsumer):
    """Hands every entrant their cards with one read, where each request would need its own."""

    protocol = Protocol([SeatMessageJson], "any player who may see the tournament")
    private = True

    def subject(self, **path: Any) -> Subject:
        tournament = tournament_by_id(path["id"])
        require_visible(tournament, self.caller)
        club_id = tournament.club_id
        return Subject(
            f"{tournament.topic}.seats",
            _topics_of(tournament),
            partial(_load_round, tournament.id),
            due_at=lambda state: state["starts_at"],
            each=_seats,
            audience=partial(members_among, club_id) if club_id else None,
        )


def _topics_of(tournament: Tournament) -> tuple[str, ...]:
    club_id = tournament.club_id
    return (tournament.topic, club_topic(club_id)) if club_id else (tournament.topic,)


def _load_round(tournament_id: str) -> State:
    """The countdown is news too, so that logins are checked then and not at the start."""
    tournament = lifecycle.current(tournament_id)
    starts_at = tournament.due_round_at if tournament.next_deal_id else None
    return {"contest": tournament.contest if tournament.is_race else None, "starts_at": starts_at}


def _seats(state: State, player_ids: set[str]) -> dict[str, State]:
    games = games_under_way(state["contest"], player_ids) if state["contest"] else []
    shown = {game.player_id: game_json(game) for game in games}
    return {id: {"type": "seat", "game": shown.get(id)} for id in player_ids}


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
