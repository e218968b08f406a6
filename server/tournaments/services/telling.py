"""Tells the public feed of a listed tournament's rounds and result. It must be locked.

What has been told of is followed to its end, even if the tournament is no longer listed. A club's
tournament is never listed, and is told to that club's chat instead.
"""

from collections.abc import Iterator

from server.clubs.models import ClubChat, ClubEvent
from server.clubs.services import chats
from server.fairplay.selectors import is_screened
from server.games.models import Contest, Event, Phase
from server.games.services import events
from server.games.services.events import NotYet
from server.public_events.models import Happening, PublicEvent
from server.public_events.payloads import Place
from server.public_events.services import podiums
from server.public_events.services.publishing import publish, publish_podium, withdraw
from server.tournaments.models import EntrantState, Round, Tournament
from server.tournaments.payloads.tournaments import rounds_of
from server.tournaments.selectors.results import Results

Kind = PublicEvent.Kind


def of_opened_round(tournament: Tournament, contest: Contest) -> None:
    if tournament.listed or _has_chat(tournament):
        event = _event(Kind.ROUND_OPENED, tournament, tournament.rounds_begun)
        event.closes_at = contest.closes_at
        publish(event)


def of_ending(tournament: Tournament) -> None:
    """Nobody is told of one that nobody entered."""
    entrants = tournament.entrants.exclude(state=EntrantState.REMOVED)
    if tournament.status == Phase.FINISHED:
        of_changed_results(tournament, tournament.rounds_begun)
    elif (tournament.listed or _has_chat(tournament)) and entrants.exists():
        publish(_event(Kind.TOURNAMENT_CANCELLED, tournament))


def of_changed_results(tournament: Tournament, number: int | None = None) -> None:
    """In that round, or in any. `of_podiums` follows for each that has closed."""
    rounds = tournament.rounds.filter(number=number) if number else tournament.rounds.all()
    contests = Contest.objects.filter(id__in=rounds.values("contest"))
    if _has_chat(tournament):  # it may have been set after the round began
        for contest in contests.filter(status=Contest.Status.CLOSED).order_by("id"):
            events.record(Event.Kind.PODIUM_DUE, contest)
    else:
        podiums.reconsider(contests)


def of_podiums(tournament: Tournament, closed: Round) -> None:
    """The round's, and the whole tournament's once every round's is out. Raises `NotYet`."""
    if tournament.club_id:
        _tell_club(tournament, closed)
        return
    opened = _rounds_told(tournament, Kind.ROUND_OPENED)
    if closed.number in opened:
        if not is_screened(closed.contest):
            raise NotYet
        event = _event(Kind.ROUND_CLOSED, tournament, closed.number)
        publish_podium(event, _places(tournament, [closed]))
    all_out = _rounds_told(tournament, Kind.ROUND_CLOSED) >= set(range(1, tournament.round + 1))
    if tournament.status == Phase.FINISHED and all_out:
        event = _event(Kind.TOURNAMENT_FINISHED, tournament)
        publish_podium(event, _places(tournament, rounds_of(tournament)))


def take_back(tournament: Tournament) -> None:
    """Its events leave the feed. Whoever heard that a round had opened hears of it once more."""
    unclosed = _rounds_told(tournament, Kind.ROUND_OPENED) - _rounds_told(
        tournament, Kind.ROUND_CLOSED
    )
    for number in sorted(unclosed):
        nameless = _event(Kind.ROUND_CANCELLED, tournament, number)
        nameless.name = ""
        publish(nameless)
    withdraw(tournament.page)  # last, so that no id is used again


def _has_chat(tournament: Tournament) -> bool:
    return bool(tournament.club_id) and ClubChat.objects.filter(club=tournament.club_id).exists()


def _tell_club(tournament: Tournament, closed: Round) -> None:
    def is_news(contest: Contest) -> bool:
        return chats.waiting_for(contest).filter(club=tournament.club_id).exists()

    if not is_screened(closed.contest):
        raise NotYet
    if is_news(closed.contest):
        event = _event(Kind.ROUND_CLOSED, tournament, closed.number)
        publish_podium(event, _places(tournament, [closed]))
    if tournament.status == Phase.FINISHED:
        rounds = rounds_of(tournament)
        if is_news(rounds[-1].contest) and all(is_screened(each.contest) for each in rounds):
            event = _event(Kind.TOURNAMENT_FINISHED, tournament)
            publish_podium(event, _places(tournament, rounds))


def _rounds_told(tournament: Tournament, kind: str) -> set[int]:
    told = PublicEvent.objects.filter(page=tournament.page, kind=kind)
    return set(filter(None, told.values_list("round", flat=True)))


def _event(kind: str, tournament: Tournament, number: int | None = None) -> Happening:
    about = {"page": tournament.page, "suits": tournament.suits, "name": tournament.name}
    if tournament.club_id:
        return ClubEvent(club_id=tournament.club_id, kind=kind, round=number, **about)
    return PublicEvent(kind=kind, round=number, **about)


def _places(tournament: Tournament, rounds: list[Round]) -> Iterator[Place]:
    for rank, id, points in Results(tournament, rounds).totals():
        if points:
            yield Place(
                rank=rank, player_id=id, points=points, elapsed_ms=None, runs=None, demoted=None
            )
