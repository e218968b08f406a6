"""What a player can do about a challenge: take a seat, give it up, get ready, begin."""

from datetime import datetime

from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.challenges.models import Answer, Cancellation, Challenge, Origin, Seat, terms
from server.challenges.services import lifecycle
from server.core.database import writing
from server.core.errors import ApiError
from server.games.models import Game
from server.games.services import contests, presence
from server.realtime.announcing import announce
from spider.words import say


def join(player: Player, challenge_id: str) -> Challenge:
    lifecycle.current(challenge_id)
    with lifecycle.changing(challenge_id) as challenge:
        _sit(challenge, player)
    return challenge


def play(player: Player, challenge_id: str) -> tuple[Challenge, Game | None]:
    """The player's game, begun now if the challenge is async; None while a race has not begun."""
    challenge = lifecycle.current(challenge_id)
    seat = challenge.seat_of(player)
    if seat is None or seat.game is None:
        with lifecycle.changing(challenge_id) as challenge:
            seat, now = _sit(challenge, player), timezone.now()
            if challenge.is_race:
                seat.ready_until = now + terms.PRESENCE
                seat.save(update_fields=["ready_until"])
            elif seat.game is None:
                _leave_time_for_a_rival(challenge, now)
                seat.game, _ = contests.enter(challenge.contest, player, now)
                seat.save(update_fields=["game"])
    elif seat.game:
        presence.note(seat.game, timezone.now())
    return challenge, seat.game


def unready(player: Player, challenge_id: str) -> Challenge:
    lifecycle.current(challenge_id)
    with lifecycle.changing(challenge_id) as challenge:
        require_lobby(challenge)
        if seat := challenge.seat_of(player):
            seat.ready_until = None
            seat.save(update_fields=["ready_until"])
    return challenge


def leave(player: Player, challenge_id: str) -> Challenge:
    lifecycle.current(challenge_id)
    with lifecycle.changing(challenge_id) as challenge:
        if seat := challenge.seat_of(player):
            if seat.game:
                raise ApiError("begun", say("Your game has begun; you can resign it."))
            if challenge.paired_at and not challenge.contest.is_over:
                raise ApiError("begun", say("A seat that pairing gave you cannot be given up."))
            vacate(challenge, seat)
    return challenge


def decline(player: Player, challenge_id: str) -> Challenge:
    lifecycle.current(challenge_id)
    with lifecycle.changing(challenge_id) as challenge:
        seat = challenge.seat_of(player)
        if seat is None or seat.answer == Answer.TAKEN:
            raise ApiError("not_found", say("You have no invitation to this challenge."))
        vacate(challenge, seat)
    return challenge


def vacate(challenge: Challenge, seat: Seat) -> None:
    """Give up a seat, or the invitation to it. The challenge must be locked."""
    if challenge.contest.is_over or seat.answer not in (Answer.TAKEN, Answer.INVITED):
        return
    if seat.answer == Answer.TAKEN and challenge.in_lobby and challenge.starts_at:
        contests.schedule(challenge.contest, None)
    if seat.answer == Answer.INVITED or (seat.accepted and not seat.game and challenge.people[1:]):
        _turn_down(challenge, seat)
        return
    lifecycle.remove(challenge, [seat])
    if challenge.in_lobby and challenge.origin == Origin.PAIRING:
        lifecycle.cancel(challenge, Cancellation.LEFT)
    elif challenge.paired_at:  # the rival was banned or deleted, so the result waits for another
        challenge.paired_at = None
        challenge.save(update_fields=["paired_at"])
        contests.extend(challenge.contest, timezone.now() + terms.ASYNC_LIFE)


@writing()
def mark_seen(player: Player, challenge_id: str) -> None:
    if player.seats.filter(challenge_id=challenge_id, unseen=True).update(unseen=False):
        announce(inbox_topic(player.id))


def _leave_time_for_a_rival(challenge: Challenge, now: datetime) -> None:
    """Or a game begun at the last moment could be kept from every rival, if it went badly."""
    if challenge.is_async_pairing and not challenge.paired_at:
        least = now + terms.TIME_TO_BEGIN
        contests.extend(challenge.contest, max(least, challenge.contest.closes_at or least))


def _turn_down(challenge: Challenge, seat: Seat) -> None:
    """The seat goes with the invitation, so that nobody is left waiting for it to be filled."""
    seat.answer = Answer.DECLINED
    seat.save(update_fields=["answer"])
    if challenge.seats <= terms.MIN_SEATS and not challenge.games:
        lifecycle.cancel(challenge, Cancellation.DECLINED)
    else:
        contests.set_capacity(challenge.contest, challenge.seats - 1)
        _tell_sender(challenge)


def _tell_sender(challenge: Challenge) -> None:
    """Of an answer. One who has yet to play has the challenge in their inbox already."""
    lifecycle.notify([seat for seat in challenge.seated[:1] if seat.game and not seat.game.playing])


def _sit(challenge: Challenge, player: Player) -> Seat:
    """The player's seat, taken now if need be. They count as here from now."""
    seat, now = challenge.seat_of(player), timezone.now()
    if seat and seat.game:
        return seat
    if challenge.contest.is_over or challenge.contest.is_due(now):
        raise ApiError("closed", say("This challenge is over."))
    if seat and seat.answer == Answer.REMOVED:
        raise ApiError("forbidden", say("The host has removed you from this race."))
    if seat is None or seat.answer != Answer.TAKEN:
        invited = seat is not None and seat.answer == Answer.INVITED
        _require_room(challenge, invited=invited)
        # Seats are in the order in which they were taken, but a rematch keeps its room's order.
        same_room = challenge.is_race and challenge.origin == Origin.REMATCH
        if not (seat and invited and same_room):
            lifecycle.remove(challenge, [seat] if seat else [])
            seat = Seat(challenge=challenge, player=player, accepted=invited)
            challenge.roster.append(seat)
        if invited:
            _tell_sender(challenge)
    seat.answer, seat.here_until = Answer.TAKEN, now + terms.PRESENCE
    seat.sender, seat.silenced = None, False
    seat.save(update_fields=["answer", "here_until", "sender", "silenced"] if seat.pk else None)
    return seat


def _require_room(challenge: Challenge, *, invited: bool) -> None:
    if challenge.is_async_pairing:
        raise ApiError("full", say("Its other seat is for whoever is paired with it."))
    if (len(challenge.seated) if invited else challenge.promised) >= challenge.seats:
        raise ApiError("full", say("Every seat is taken, or kept for an invited player."))
    if challenge.starts_at:
        raise ApiError("closed", say("The race has started without you."))


def require_lobby(challenge: Challenge) -> None:
    if not challenge.is_race:
        raise ApiError("invalid", say("Only a race has a lobby; in this challenge, just play."))
    if challenge.contest.is_over:
        raise ApiError("closed", say("This challenge is over."))
    if challenge.starts_at:
        raise ApiError("begun", say("The race has already started."))
