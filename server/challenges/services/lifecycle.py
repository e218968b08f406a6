"""A challenge's lobby, countdown, start and decision. Its contest does the rest.

Requests and a Celery sweep both come here, so a race starts the same way whichever is first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.challenges.models import Answer, Cancellation, Challenge, Plan, Seat, terms
from server.challenges.payloads.inbox import ChallengeNoticesJson, notices_json
from server.challenges.selectors.challenges import challenge_by_id, has_news
from server.challenges.selectors.decisions import decided_at, decided_game
from server.challenges.services import scoring
from server.core.database import writing
from server.games.selectors import absence
from server.games.selectors.contests import due_contests, locked_contests
from server.games.selectors.standings import standings_among
from server.games.services import contests, events, presence
from server.realtime.announcing import announce


def current(challenge_id: str) -> Challenge:
    """The challenge as the clock has it, whether or not a job has run. It locks only if behind."""
    challenge, now = challenge_by_id(challenge_id), timezone.now()
    if challenge.due_at and now >= challenge.due_at:
        contests.expire_absent(challenge.contest, challenge.games)
        with changing(challenge_id):
            pass
        challenge = challenge_by_id(challenge_id)
    if challenge.contest.is_closed:  # so that its seats are never shown without their ratings
        events.deliver_due(challenge.contest.events.all())
    elif contests.bring_up_to_date(challenge.contest, challenge.games):
        return challenge_by_id(challenge_id)
    return challenge


def current_notices(player: Player) -> ChallengeNoticesJson:
    if has_news(player):
        catch_up(Challenge.objects.filter(seat__player=player))
    return notices_json(player)


def catch_up(challenges: QuerySet[Challenge]) -> None:
    now, ids = timezone.now(), challenges.values_list("id", flat=True)
    for challenge_id in [*ids.filter(due_at__lte=now), *ids.filter(contest__in=due_contests(now))]:
        current(challenge_id)


@contextmanager
def changing(challenge_id: str) -> Iterator[Challenge]:
    """The challenge, with its contest locked. It is advanced before the change and after it."""
    with writing():
        list(locked_contests().filter(challenge=challenge_id).values_list("id"))
        challenge = challenge_by_id(challenge_id)
        before = _inbox_state(challenge)
        advance(challenge)
        yield challenge
        advance(challenge)
        announce(challenge.contest.topic)
        if (after := _inbox_state(challenge)) != before:
            announce(*map(inbox_topic, before.keys() | after.keys()))


def advance(challenge: Challenge) -> None:
    """Make every step that is due. The challenge must be locked, or new."""
    contest, now = challenge.contest, timezone.now()
    if not contest.is_over and not challenge.people:
        cancel(challenge, Cancellation.LEFT)
    if challenge.in_lobby:
        _run_lobby(challenge, now)
    elif challenge.paired_at and contest.is_open and not contest.takes_entrants(now):
        contests.close_if_played_out(contest, now)
    if contest.is_open:
        _follow_decision(challenge, now)
    due_at = _next_step_at(challenge, now)
    if due_at != challenge.due_at:
        challenge.due_at = due_at
        challenge.save(update_fields=["due_at"])


def count_down(race: Challenge) -> None:
    contests.schedule(race.contest, timezone.now() + terms.COUNTDOWN)


def cancel(challenge: Challenge, reason: Cancellation) -> None:
    contests.cancel(challenge.contest)
    challenge.cancellation = reason
    challenge.save(update_fields=["cancellation"])
    notify(challenge.seated)


def remove(challenge: Challenge, seats: list[Seat]) -> None:
    challenge.roster = [seat for seat in challenge.roster if seat not in seats]
    Seat.objects.filter(id__in=[seat.id for seat in seats]).delete()


def turn_out(challenge: Challenge, seats: list[Seat], why: Answer) -> None:
    """Take these seats away, and tell their players. Only the latest few are remembered."""
    for seat in seats:
        seat.answer = why
    Seat.objects.bulk_update(seats, ["answer"])
    notify(seats)
    remove(challenge, challenge.answered(why)[: -terms.MAX_SEATS])


def notify(seats: list[Seat]) -> None:
    """Put a result in these players' inboxes."""
    people = [seat for seat in seats if not seat.strength]
    Seat.objects.filter(id__in=[seat.id for seat in people]).update(unseen=True)
    announce(*(inbox_topic(seat.player_id) for seat in people))


def _run_lobby(race: Challenge, now: datetime) -> None:
    seated = race.seated
    if race.starts_at:
        if now >= race.starts_at:
            _start(race, race.starts_at)
    elif now >= race.lobby_closes_at:
        cancel(race, Cancellation.NOT_BEGUN)
    elif len(seated) >= race.seats and all(seat.is_ready(now) for seat in seated):
        count_down(race)


def _follow_decision(challenge: Challenge, now: datetime) -> None:
    winner = decided_game(challenge, now)
    if challenge.decided_for != (winner.id if winner else ""):
        challenge.decided_for = winner.id if winner else ""
        challenge.save(update_fields=["decided_for"])
        scoring.record(challenge)
        notify(challenge.seated)


def _next_step_at(challenge: Challenge, now: datetime) -> datetime | None:
    """The end of a lobby or of the time to begin, when a clock passes the leader's time, or when
    a racer may have been absent for too long."""
    contest = challenge.contest
    if challenge.in_lobby:
        return challenge.starts_at or challenge.lobby_closes_at
    if not contest.is_open:
        return None
    if challenge.paired_at and len(challenge.games) < challenge.seats:
        return contest.entry_closes_at
    certain_from = decided_at(challenge, standings_among(challenge.games))
    times = [absence.next_look_at(challenge.games, now)]
    times += [certain_from] if certain_from and certain_from > now else []
    return min(filter(None, times), default=None)


def _start(race: Challenge, start: datetime) -> None:
    race.room_seats = race.seats
    race.save(update_fields=["room_seats"])
    remove(race, race.answered(Answer.INVITED))
    games = contests.open_for(race.contest, [seat.player for seat in race.seated])
    for seat, game in zip(race.seated, games, strict=True):
        seat.game = game
        if seat.strength:
            Plan.objects.create(game=game, strength=seat.strength, moves_at=start)
    Seat.objects.bulk_update(race.seated, ["game"])
    presence.expect([seat.game for seat in race.people if seat.game], start)


def _inbox_state(challenge: Challenge) -> dict[str, object]:
    """By player, all that their inbox depends on."""
    shared = challenge.phase, challenge.starts_at, challenge.decided_for
    return {seat.player_id: (shared, seat.answer, seat.game_id) for seat in challenge.roster}
