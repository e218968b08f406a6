"""What only a challenge's host can do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from server.accounts.models import Player, name_key
from server.api.fields import invalid_fields
from server.challenges.models import Answer, Challenge, Origin, terms
from server.challenges.services import lifecycle, seating
from server.core.errors import ApiError
from server.games.services import contests
from spider.words import Sentence, say, say_counted


def start(player: Player, challenge_id: str) -> Challenge:
    """Begin the countdown with those who are here. The others lose their seats, and are told."""
    with _as_host(player, challenge_id, say("Only the host can start the race.")) as race:
        if race.in_lobby and race.starts_at:  # a retry
            return race
        seating.require_lobby(race)
        now = timezone.now()
        away = [s for s in race.seated if s.player_id != player.id and not s.is_here(now)]
        if len(race.seated) - len(away) < terms.MIN_SEATS:
            raise ApiError(
                "too_few_players", say("A race needs at least two players who are here.")
            )
        lifecycle.turn_out(race, away + race.answered(Answer.INVITED), Answer.DROPPED)
        lifecycle.count_down(race)
    return race


def set_seats(player: Player, challenge_id: str, seats: int) -> Challenge:
    with _as_host(player, challenge_id, say("Only the host can change the seats.")) as race:
        _require_own_room(race)
        seating.require_lobby(race)
        if seats < race.promised:
            # Translators: a number of seats.
            fault = say_counted(
                "%(count)s is taken. Remove a player first.",
                "%(count)s are taken. Remove a player first.",
                race.promised,
            )
            raise invalid_fields({"seats": [fault]})
        contests.set_capacity(race.contest, seats)
    return race


def remove_player(player: Player, challenge_id: str, username: str) -> Challenge:
    """Their seat, or the one kept for them, is free again, and they cannot take another."""
    with _as_host(player, challenge_id, say("Only the host can remove a player.")) as race:
        _require_own_room(race)
        seating.require_lobby(race)
        seat = next((s for s in race.roster if s.player.name_key == name_key(username)), None)
        if seat is None or seat.player_id == player.id:
            raise invalid_fields({"player": [say("No other player of this name has a seat here.")]})
        if seat.answer != Answer.REMOVED:
            lifecycle.turn_out(race, [seat], Answer.REMOVED)
    return race


def close_link(player: Player, challenge_id: str) -> Challenge:
    """Take the free seats away. Whoever has a seat or an invitation can still play."""
    with _as_host(player, challenge_id, say("Only the host can close the link.")) as challenge:
        _require_own_room(challenge)
        if challenge.is_race:
            raise ApiError("invalid", say("A race has no link to close: start it, or leave it."))
        if not challenge.contest.is_over:
            contests.set_capacity(challenge.contest, challenge.promised)
    return lifecycle.current(challenge_id)


@contextmanager
def _as_host(player: Player, challenge_id: str, refusal: Sentence) -> Iterator[Challenge]:
    """Whoever has been seated longest is host again as soon as they act."""
    lifecycle.current(challenge_id)
    with lifecycle.changing(challenge_id) as challenge:
        hosts = [challenge.host, *challenge.people[:1]]
        if not any(seat and seat.player_id == player.id for seat in hosts):
            raise ApiError("forbidden", refusal)
        yield challenge


def _require_own_room(challenge: Challenge) -> None:
    if challenge.origin in (Origin.PAIRING, Origin.COMPUTER):
        raise ApiError("forbidden", say("The server chose the players of this challenge."))
