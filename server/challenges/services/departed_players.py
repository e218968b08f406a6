"""Takes a banned or deleted player out of their challenges, one challenge a transaction."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Q, QuerySet
from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.challenges.models import Answer, Challenge, Seat, Ticket, challenge_topic, terms
from server.challenges.services import lifecycle, rating, scoring, seating
from server.core.database import writing
from server.core.errors import ApiError
from server.games.models import Game
from server.games.selectors.games import locked_games
from server.games.services import boards, contests, playing
from server.games.services.deleting import hand_over, stand_in_for
from server.realtime.announcing import LATEST_TOLD, announce


def follow_update(player: Player) -> Iterator[None]:
    """A ban frees the player's seats and repays their rivals. A guest's new name is shown."""
    if not player.is_active:
        yield from _withdraw(player)
    yield from _give_back(player)
    unclosed = player.seats.filter(challenge__contest__closed_at=None)
    for challenge_id in list(unclosed.values_list("challenge", flat=True)):
        with lifecycle.changing(challenge_id):  # which may have another leader now
            pass
        yield
    latest = list(player.seats.order_by("-id").values_list("challenge", flat=True)[:LATEST_TOLD])
    in_inbox = Q(unseen=True) | Q(challenge__contest__closed_at=None)
    rivals = Seat.objects.filter(in_inbox, challenge__in=latest).values_list("player", flat=True)
    announce(*map(challenge_topic, latest), *map(inbox_topic, rivals.distinct()))


def _withdraw(player: Player) -> Iterator[None]:
    """A banned player holds nobody up: their seats are given up, and their games resigned."""
    _stop_pairing(player)
    unbegun = player.seats.filter(challenge__contest__closed_at=None, game=None)
    for seat in list(unbegun.exclude(answer=Answer.DECLINED)):
        with lifecycle.changing(seat.challenge_id) as challenge:
            if (current := challenge.seat_of(player)) and current.game is None:
                seating.vacate(challenge, current)
        yield
    begun = player.games.filter(contest__kind="challenge", ended_at=None)
    for game_id in list(begun.values_list("id", flat=True)):
        with suppress(ApiError):  # the account has just been deleted
            playing.resign(player, game_id, timezone.now())
        yield


def _give_back(player: Player) -> Iterator[None]:
    """Take back the recent races in which a banned player cost a rival points.

    Once the ban is lifted, those races are rated again.
    """
    banned = not player.is_active
    seats = player.seats.filter(gave_back=not banned)
    if banned:
        lately = timezone.now() - terms.GIVEN_BACK_FOR
        seats = seats.filter(rated_at__gte=lately, mu_change__gt=0)
    for challenge_id in list(seats.order_by("id").values_list("challenge", flat=True)):
        with lifecycle.changing(challenge_id) as challenge:
            if seat := challenge.seat_of(player):
                seat.gave_back = banned
                seat.save(update_fields=["gave_back"])
                scoring.record(challenge)
                lifecycle.notify([other for other in challenge.seated if other != seat])
        yield


def remove(player: Player) -> Iterator[None]:
    """Leaves a deleted player with no seat. The newest go first, since rivals may wait there."""
    _stop_pairing(player)
    for seat_id in list(player.seats.order_by("-id").values_list("id", flat=True)):
        if seat := player.seats.filter(id=seat_id).first():
            if seat.game_id and _rivals(seat).exists():
                _concede(player, seat)
                with suppress(ApiError):  # another process has handed it over
                    playing.resign(player, seat.game_id, timezone.now())
            _give_up(player, seat)
        yield


@writing()
def _stop_pairing(player: Player) -> None:
    """First, so that a pairing at this very moment is either seen afterwards or never made."""
    Ticket.objects.filter(player=player).delete()


@writing()
def _concede(player: Player, seat: Seat) -> None:
    """However far ahead it was, an unfinished rated game is then a loss."""
    unfinished = locked_games().filter(ended_at=None, deadline__gt=timezone.now())
    if unfinished.filter(id=seat.game_id).exists():
        player.seats.filter(id=seat.id, challenge__rated=True).update(conceded=True)


@writing()
def _give_up(player: Player, seat: Seat) -> None:
    """Locks the game, then the challenge, as a move does. A seat that changes meanwhile stays."""
    game = locked_games().filter(id=seat.game_id, player=player).first()
    if game and _rivals(seat).exists():
        if not game.playing:
            _hand_over(player, seat, game)
        return
    with lifecycle.changing(seat.challenge_id) as challenge:
        current = challenge.seat_of(player)
        if current is None or current.game_id != seat.game_id or (game and _rivals(seat).exists()):
            return
        if challenge.paired_at and not game:  # that seat cannot be given up, so it is forfeited
            _seat_stand_in(challenge, current)
            return
        seating.vacate(challenge, current)
        lifecycle.remove(challenge, [current])
        if game:
            contests.withdraw(challenge.contest, game)


def _rivals(seat: Seat) -> QuerySet[Seat]:
    """Those who have a stake in this seat's game."""
    others = Seat.objects.filter(challenge=seat.challenge_id, strength="")
    return others.filter(challenge__contest__ranked=True).exclude(id=seat.id)


def _hand_over(player: Player, seat: Seat, game: Game) -> None:
    """Changing a game's player blocks whoever is saving its seat, so that waits for the contest's
    lock. Its board is locked before the contest, as at the end of a game."""
    game.player = stand_in_for(player)
    boards.relist(game)
    with lifecycle.changing(seat.challenge_id) as challenge:
        hand_over(game, game.player)
        if current := challenge.seat_of(player):
            _seat_stand_in(challenge, current)


def _seat_stand_in(challenge: Challenge, seat: Seat) -> None:
    stand_in = stand_in_for(seat.player)
    if challenge.rated:
        rating.bequeath(seat.player, stand_in)
    seat.player = stand_in
    seat.save(update_fields=["player"])
