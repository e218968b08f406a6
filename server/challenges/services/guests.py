"""Keeps a guest's seats for them when they log in."""

from contextlib import suppress

from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Answer, Seat, Ticket
from server.challenges.services import lifecycle, seating
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import PLACES_PASSED_ON
from server.games.selectors.games import locked_games
from server.games.services import boards, playing
from server.games.services.deleting import hand_over


def pass_on_seats(guest: Player, player: Player) -> None:
    """With their games. A seat that cannot become the player's is given up, or resigned."""
    with writing():
        Ticket.objects.filter(player=guest).delete()
    seats = guest.seats.filter(answer=Answer.TAKEN, challenge__contest__closed_at=None)
    for seat in list(seats.order_by("-id")[:PLACES_PASSED_ON]):
        passed = _passed_on(seat, guest, player)
        if passed is None:
            seat.refresh_from_db()
            passed = _passed_on(seat, guest, player)
        if not passed and seat.game_id:
            with suppress(ApiError):  # another login has just taken it
                playing.resign(guest, seat.game_id, timezone.now())


@writing()
def _passed_on(seat: Seat, guest: Player, player: Player) -> bool | None:
    """Locks the game, its board and then the challenge, as the end of a game does.

    None if its race has begun since `seat` was read, so that its game is not locked.
    """
    game = locked_games().filter(id=seat.game_id, player=guest).first()
    own = player.seats.filter(challenge=seat.challenge_id)
    free = not (player.bot or own.filter(answer__in=(Answer.TAKEN, Answer.REMOVED)).exists())
    if game and (not free or game.contest_id != seat.challenge.contest_id):
        return False  # a game that was carried in belongs to the guest's practice
    if game:
        game.player = player
        boards.relist(game)
    with lifecycle.changing(seat.challenge_id) as challenge:
        current = challenge.seat_of(guest)
        if current is None:
            return False
        if current.game_id != seat.game_id:
            return None
        if not free:
            if current.game is None:
                seating.vacate(challenge, current)
            return False
        if game:
            hand_over(game, player)
            current.game = game
        lifecycle.remove(challenge, [each for each in challenge.roster if each.player == player])
        current.player = player
        current.save(update_fields=["player"])
    return True
