"""A challenge's latest news, in a line for one of its players."""

from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Answer, Challenge, Origin, Seat
from server.challenges.payloads.outcomes import Outcome, names_of, outcome_of, verdict_news
from server.challenges.selectors.challenges import ranked_seats
from server.challenges.selectors.decisions import decided_game, verdict
from server.core.words import worded
from spider.words import Sentence, say

_TURNED_OUT: dict[str, Sentence] = {
    Answer.DROPPED: say("The race started without you, because you were away."),
    Answer.REMOVED: say("The host removed you from the race."),
}


def news_for(challenge: Challenge, player: Player) -> str:
    """In the language that is active."""
    mine = challenge.seat_of(player)
    if mine is None:  # they have left since the inbox was read
        return ""
    if mine.answer in _TURNED_OUT:
        return worded(_TURNED_OUT[mine.answer])
    if any(seat.gave_back for seat in challenge.seated):
        return worded(say("Your rival was banned, so you have your rating points back."))
    if mine.outcome and any(seat.conceded for seat in challenge.seated):
        return _with_rating(say("Your rival deleted their account during the game."), mine)
    if outcome := _told_outcome(challenge):
        return _with_rating(outcome.news_for(player.id), mine)
    return worded(_so_far(challenge, mine))


def _told_outcome(challenge: Challenge) -> Outcome | None:
    if not (challenge.contest.is_over or challenge.decided_for):
        return None
    decided = decided_game(challenge, timezone.now()) is not None
    return outcome_of(challenge, ranked_seats(challenge), decided=decided)


def _so_far(challenge: Challenge, mine: Seat) -> Sentence:
    rivals = [seat for seat in challenge.seated if seat != mine]
    if mine.answer == Answer.INVITED:
        if challenge.origin == Origin.REMATCH:
            return say("%(player)s asks for a rematch.", player=names_of(rivals[:1]))
        return say("%(player)s challenges you.", player=names_of(rivals[:1]))
    if mine.game is None or mine.game.playing:
        if rivals:
            return say("It is your turn against %(players)s.", players=names_of(rivals))
        return say("It is your turn.")
    ended = [
        (s.game.ended_at, s.game) for s in rivals if s.game and s.game.ended_at and not s.struck
    ]
    if not ended:
        return say("Your result is waiting for a rival.")
    _, latest = max(ended, key=lambda pair: pair[0])
    return verdict_news(verdict(mine.game, latest), latest.player.public_name)


def _with_rating(news: Sentence, seat: Seat) -> str:
    before, after = seat.points_before, seat.points_after
    if before is None or after is None:
        return worded(news)
    change = f"{after - before:+}"
    rating = say("Your rating went to %(rating)s (%(change)s).", rating=after, change=change)
    return f"{worded(news)} {worded(rating)}"
