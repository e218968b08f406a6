"""Who ranks where in a challenge, and who won it."""

from server.challenges import ratings
from server.challenges.models import Challenge, Phase, Seat
from server.games import ranking


def is_struck(seat: Seat) -> bool:
    """A voided result and a banned player are left out of the standings, as off any board."""
    return not seat.player.is_active or (seat.game is not None and seat.game.voided)


def ranked(challenge: Challenge) -> list[tuple[int, Seat]]:
    """Those who have begun, best first."""
    seats = {seat.game: seat for seat in challenge.seated if seat.game and not is_struck(seat)}
    return [(rank, seats[game]) for rank, game in ranking.standings(seats)]


def winner(challenge: Challenge) -> Seat | None:
    places = ranked(challenge) if challenge.status == Phase.FINISHED else []
    if len(places) < 2 or places[1][0] == 1:
        return None
    leader = places[0][1]
    return leader if leader.game and leader.game.move_count else None


def record(challenge: Challenge) -> None:
    """Bring places and ratings in line with a finished challenge's results. It must be locked.

    Calling it again changes nothing unless a result has been approved, voided or restored.
    """
    contested = any(game.move_count for game in challenge.games)
    counting = {
        seat.game: seat
        for seat in challenge.seated
        if contested and seat.game and not (seat.game.held or seat.game.voided)
    }
    places = {counting[game]: rank for rank, game in ranking.standings(counting)}
    for seat in challenge.seated:
        seat.place = places.get(seat)
    Seat.objects.bulk_update(challenge.seated, ["place"])
    if challenge.rated:
        ratings.settle(challenge)
