"""What follows for a challenge from the events of its contest: inboxes, places and ratings."""

from server.accounts.models import inbox_topic
from server.challenges.models import Challenge
from server.challenges.selectors.decisions import winner_of
from server.challenges.services import lifecycle, scoring
from server.games.models import Event
from server.realtime.announcing import announce


def tell_of_game(event: Event) -> None:
    """A game has ended."""
    for challenge_id in _challenges_of_contest(event):
        with lifecycle.changing(challenge_id) as challenge:
            scoring.record(challenge)
            ended = [seat for seat in challenge.seated if seat.game and not seat.game.playing]
            announce(*(inbox_topic(seat.player_id) for seat in ended if seat.game == event.game))
            if not (challenge.is_race or challenge.decided_for):
                # A link may stay open for a week, so those who have played hear of each result.
                lifecycle.notify([seat for seat in ended if seat.game != event.game])


def record_and_tell(event: Event) -> None:
    """A contest has closed."""
    for challenge_id in _challenges_of_contest(event):
        with lifecycle.changing(challenge_id) as challenge:
            scoring.record(challenge)
            winner = winner_of(challenge)
            if not (winner and winner.id == challenge.decided_for):  # or they have been told
                lifecycle.notify(challenge.seated)
            announce(*(inbox_topic(seat.player_id) for seat in challenge.roster))


def record_again(event: Event) -> None:
    """A result has changed. Its game may have been carried into several challenges."""
    affected = Challenge.objects.filter(seat__game=event.game).order_by("contest")
    for challenge_id in affected.values_list("id", flat=True):
        with lifecycle.changing(challenge_id) as challenge:
            scoring.record(challenge)
            announce(*(inbox_topic(seat.player_id) for seat in challenge.roster))


def _challenges_of_contest(event: Event) -> list[str]:
    return list(Challenge.objects.filter(contest=event.contest).values_list("id", flat=True))
