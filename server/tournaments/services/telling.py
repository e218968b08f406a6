"""Tells the public feed of a listed tournament's rounds and result."""

from collections.abc import Iterator

from server.games.models import Contest, Phase
from server.public_events.models import PublicEvent
from server.public_events.payloads import Place
from server.public_events.services.publishing import publish
from server.tournaments.models import Round, Tournament
from server.tournaments.payloads.tournaments import rounds_of
from server.tournaments.selectors.results import Results

Kind = PublicEvent.Kind


def of_opened_round(tournament: Tournament, contest: Contest) -> None:
    if tournament.listed:
        event = _event(Kind.ROUND_OPENED, tournament, tournament.rounds_begun)
        event.closes_at = contest.closes_at
        publish(event)


def of_closed_round(tournament: Tournament) -> None:
    if tournament.listed:
        event = _event(Kind.ROUND_CLOSED, tournament, tournament.rounds_begun)
        publish(event, _places(tournament, rounds_of(tournament)[-1:]))


def of_ending(tournament: Tournament) -> None:
    if tournament.listed:
        finished = tournament.status == Phase.FINISHED
        kind = Kind.TOURNAMENT_FINISHED if finished else Kind.TOURNAMENT_CANCELLED
        publish(_event(kind, tournament), _places(tournament, rounds_of(tournament)))


def _event(kind: str, tournament: Tournament, number: int | None = None) -> PublicEvent:
    return PublicEvent(
        kind=kind, page=tournament.page, suits=tournament.suits, name=tournament.name, round=number
    )


def _places(tournament: Tournament, rounds: list[Round]) -> Iterator[Place]:
    for rank, player_id, points in Results(tournament, rounds).totals():
        if points:
            yield Place(rank=rank, player_id=player_id, points=points, elapsed_ms=None, runs=None)
