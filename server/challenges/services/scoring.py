"""Turns what is certain about a challenge into places, for head-to-head records, and ratings."""

from django.utils import timezone

from server.challenges.models import Challenge, Seat
from server.challenges.selectors.decisions import decided_at
from server.challenges.services import rating
from server.games.models import Game
from server.games.models.eligibility import Use, counts_for
from server.games.selectors.standings import rank


def record(challenge: Challenge) -> None:
    """It must be locked. Calling it again changes nothing unless a result has changed."""
    games = _in_final_order(challenge)
    walkover = challenge.forfeit or any(seat.conceded for seat in challenge.seated)
    if not (walkover or any(game.move_count for game in games)):
        games = []
    counting = (game for game in games if counts_for(Use.HEAD_TO_HEAD, game.player, game))
    places = {game.id: place for place, game in rank(counting)}
    moved = [seat for seat in challenge.seated if seat.place != places.get(seat.game_id or "")]
    for seat in moved:
        seat.place = places.get(seat.game_id or "")
    Seat.objects.bulk_update(moved, ["place"])
    if challenge.is_rated:
        rating.settle(challenge)


def _in_final_order(challenge: Challenge) -> list[Game]:
    """The games whose order among themselves can no longer change."""
    games = challenge.games
    if challenge.contest.is_closed:
        return games
    # By the games alone, so that a ban of the loser takes nothing from the winner.
    certain_from = decided_at(challenge, rank(games)) if len(games) == 2 else None
    if certain_from and timezone.now() >= certain_from:
        return games
    return [game for game in games if challenge.is_friends_link and not game.playing]
