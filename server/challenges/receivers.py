from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from server.accounts.models import Player
from server.accounts.signals import exporting, player_leaving, standing_changed
from server.challenges import course, records, results, seating, stand_ins
from server.challenges.models import Challenge, Phase, Ticket, challenge_topic
from server.errors import ApiError
from server.games import playing
from server.games.models import Game
from server.games.signals import game_ended, result_changed
from server.live.announcing import announce


@receiver(game_ended)
def finish_if_last(game: Game, **_: object) -> None:
    if game.contest and game.contest.kind == "challenge":
        course.after_game(Challenge.objects.values_list("id").get(contest=game.contest)[0], game)


@receiver(result_changed)
def record_again(game: Game, **_: object) -> None:
    """A game may have been carried into several challenges."""
    for challenge_id in sorted(game.seats.values_list("challenge_id", flat=True)):
        with course.changing(challenge_id) as challenge:
            if challenge.status == Phase.FINISHED:
                results.record(challenge)


@receiver(standing_changed)
def follow_standing(player: Player, **_: object) -> None:
    """A new name is shown at once. A banned player holds nobody up."""
    if not player.is_active:
        _withdraw(player, Q(game=None))
        # Not now, since this transaction holds challenges and so must not wait for a game.
        transaction.on_commit(lambda: _resign_games(player), robust=True)
    announce(*map(challenge_topic, _unclosed(player)))


@receiver(player_leaving)
def give_up_seats(player: Player, **_: object) -> None:
    _withdraw(player, Q(game=None))  # it takes the challenges' locks, which the rest needs
    if stand_in := stand_ins.take_over(player):
        _resign_games(stand_in)
    _withdraw(player, Q())


@receiver(exporting)
def export(player: Player, **_: object) -> dict[str, object]:
    return {
        "ratings": records.ratings_of(player),
        "challenges": records.exported_challenges(player),
    }


def _unclosed(player: Player) -> list[str]:
    seats = player.seats.filter(challenge__closed_at=None)
    return sorted(seats.values_list("challenge_id", flat=True))


def _resign_games(player: Player) -> None:
    for game in player.games.filter(contest__kind="challenge", ended_at=None):
        with suppress(ApiError):  # the account has just been deleted
            playing.resign(player, game.id, timezone.now())


def _withdraw(player: Player, seats: Q) -> None:
    """Locks all the player's unclosed challenges, in order, and gives up those seats."""
    # First, so that a pairing at this very moment is either seen below or never made.
    Ticket.objects.filter(player=player).delete()
    for challenge_id in _unclosed(player):
        with course.changing(challenge_id) as challenge:
            seat = challenge.seat_of(player)
            if seat and player.seats.filter(seats, id=seat.id).exists():
                seating.vacate(challenge, seat)
