"""The course of a challenge: countdown, start, finish and cancellation.

`advance` works out what must follow from the database and the clock alone. Requests, ended games
and a Celery sweep all call it, so a challenge ends the same way whichever comes first.

Locks are taken in this order: games, a pairing ticket, challenges by id, ratings. So nothing that
holds a challenge may lock a game; overdue games are expired beforehand.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from server.challenges import results, selectors, terms
from server.challenges.models import (
    Answer,
    Cancellation,
    Challenge,
    Phase,
    Plan,
    Seat,
    inbox_topic,
)
from server.database import writing
from server.deals import services as deals
from server.errors import ApiError
from server.games import playing, starting
from server.games.models import Game
from server.live.announcing import announce


def current(challenge_id: str) -> Challenge:
    """The challenge as the clock has it, whether or not a job has run. It locks only if behind."""
    challenge, now = selectors.challenge(challenge_id), timezone.now()
    if challenge.due_at and now >= challenge.due_at:
        with changing(challenge_id) as challenge:
            pass
    if any(game.is_overdue(now) for game in challenge.games):
        playing.expire_overdue(challenge.contest.games.all())
        challenge = selectors.challenge(challenge_id)
    return challenge


def catch_up(challenges: QuerySet[Challenge]) -> None:
    for challenge_id in challenges.filter(due_at__lte=timezone.now()).values_list("id", flat=True):
        with suppress(ApiError):  # it has been deleted
            current(challenge_id)


@contextmanager
def changing(challenge_id: str) -> Iterator[Challenge]:
    """The locked challenge, advanced before the change and after it. Raising undoes everything."""
    with writing():
        challenge = selectors.challenge(challenge_id, lock=True)
        before = _inbox_state(challenge)
        advance(challenge)
        yield challenge
        advance(challenge)
        announce(challenge.contest.topic)
        if (after := _inbox_state(challenge)) != before:
            announce(*map(inbox_topic, before.keys() | after.keys()))


def advance(challenge: Challenge) -> None:
    """Make every step that is due. The challenge must be locked, or new."""
    now, before = timezone.now(), _stored_state(challenge)
    if not challenge.closed and challenge.host is None:
        cancel(challenge, Cancellation.LEFT)
    if challenge.is_race and challenge.status == Phase.OPEN:
        _run_lobby(challenge, now)
    elif not challenge.is_race and not challenge.closed:
        full = len(challenge.seated) >= challenge.seats
        challenge.status = Phase.RUNNING if full else Phase.OPEN
    if not challenge.closed and _is_played_out(challenge, now):
        _finish(challenge, now)
    challenge.due_at = _next_due(challenge)
    if _stored_state(challenge) != before:
        challenge.save()


def count_down(race: Challenge) -> None:
    set_start(race, timezone.now() + terms.COUNTDOWN)


def set_start(race: Challenge, moment: datetime | None) -> None:
    race.starts_at = moment
    race.save(update_fields=["starts_at"])


def cancel(challenge: Challenge, reason: Cancellation) -> None:
    challenge.status, challenge.cancellation = Phase.CANCELLED, reason
    challenge.starts_at, challenge.closed_at = None, timezone.now()
    challenge.save()
    notify(challenge.seated)


def begin_games(challenge: Challenge, seats: list[Seat], start: datetime) -> None:
    contest = challenge.contest
    if challenge.ranked and contest.deal.opens_at is None and challenge.closes_at:
        deals.unseal_at(contest.deal, challenge.closes_at)
    deadline = challenge.deadline_from(start)
    for seat in seats:
        seat.game = starting.enter_contest(seat.player, contest, starts_at=start, deadline=deadline)
        if seat.strength:
            Plan.objects.create(game=seat.game, strength=seat.strength, moves_at=start)
    Seat.objects.bulk_update(seats, ["game"])


def remove(challenge: Challenge, seats: list[Seat]) -> None:
    challenge.roster = [seat for seat in challenge.roster if seat not in seats]
    Seat.objects.filter(id__in=[seat.id for seat in seats]).delete()


def notify(seats: list[Seat]) -> None:
    """Put a result in these players' inboxes."""
    people = [seat for seat in seats if not seat.strength]
    Seat.objects.filter(id__in=[seat.id for seat in people]).update(unseen=True)
    announce(*(inbox_topic(seat.player_id) for seat in people))


def after_game(challenge_id: str, game: Game) -> None:
    """One of the challenge's games has ended, in the current transaction."""
    with changing(challenge_id) as challenge:
        announce(inbox_topic(game.player_id))
        if not challenge.is_race:
            # A link may stay open for a week; those who have played want each result as it comes.
            done = [seat for seat in challenge.seated if seat.game and not seat.game.playing]
            notify([seat for seat in done if seat.game != game])
    game.deal.opens_at = challenge.contest.deal.opens_at  # so that this reply shows the secret


def _run_lobby(race: Challenge, now: datetime) -> None:
    seated = race.seated
    if race.starts_at:
        if now >= race.starts_at:
            remove(race, race.answered(Answer.INVITED))
            race.status, race.seats = Phase.RUNNING, len(seated)
            begin_games(race, seated, race.starts_at)
    elif now >= race.lobby_closes_at:
        cancel(race, Cancellation.NOT_BEGUN)
    elif len(seated) >= race.seats and all(seat.is_ready(now) for seat in seated):
        count_down(race)


def _is_played_out(challenge: Challenge, now: datetime) -> bool:
    if any(game.playing for game in challenge.games):
        return False
    if challenge.closes_at and now >= challenge.closes_at:
        return True
    return challenge.status == Phase.RUNNING and all(seat.game for seat in challenge.seated)


def _finish(challenge: Challenge, now: datetime) -> None:
    challenge.status, challenge.closed_at = Phase.FINISHED, min(now, challenge.closes_at or now)
    if challenge.contest.deal.is_sealed(now):
        deals.unseal_at(challenge.contest.deal, now)
    announce(*(game.topic for game in challenge.games))
    results.record(challenge)
    notify(challenge.seated)


def _next_due(challenge: Challenge) -> datetime | None:
    if challenge.closed:
        return None
    if challenge.is_race and challenge.status == Phase.OPEN:
        return challenge.starts_at or challenge.lobby_closes_at
    return challenge.closes_at


def _stored_state(challenge: Challenge) -> tuple[object, ...]:
    return challenge.status, challenge.due_at


def _inbox_state(challenge: Challenge) -> dict[str, object]:
    """By player, all that their inbox depends on."""
    shared = challenge.status, challenge.starts_at
    return {seat.player_id: (shared, seat.answer, seat.game_id) for seat in challenge.roster}
