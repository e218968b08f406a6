"""A challenge's latest news, in a line for one of its players."""

from django.utils import timezone

from server.accounts.models import Player
from server.accounts.payloads import CallJson, call_json
from server.challenges.models import Answer, Challenge, Origin, Seat
from server.challenges.payloads.outcomes import (
    Outcome,
    names_of,
    outcome_of,
    verdict_news,
    who_declined,
)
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


def call_for(challenge: Challenge, player: Player) -> CallJson | None:
    """If a race is waiting for the player, or their clock is running and it still matters."""
    mine, page = challenge.seat_of(player), challenge.contest.page
    if mine is None or challenge.contest.is_over or challenge.decided_for:
        return None
    if mine.answer == Answer.INVITED and challenge.is_race:
        return call_json(f"{challenge.id}.invited", page, _so_far(challenge, mine))
    if mine.answer != Answer.TAKEN:
        return None
    if challenge.in_lobby and not challenge.starts_at:
        return call_json(f"{challenge.id}.lobby", page, _so_far(challenge, mine))
    if challenge.in_lobby or (mine.game and mine.game.playing):
        running = say("Your clock is running in a challenge.")
        if rivals := [seat for seat in challenge.seated if seat != mine]:
            running = say("Your clock is running against %(players)s.", players=names_of(rivals))
        before = say("Your race is about to begin.")
        return call_json(challenge.id, page, running, challenge.starts_at, before)
    return None


def sender_of(challenge: Challenge, player: Player) -> str | None:
    """Who invited the player. It takes a query only if they have left."""
    if (mine := challenge.seat_of(player)) is None:
        return None
    seated = (seat.player for seat in challenge.roster if seat.player_id == mine.sender_id)
    sender = next(seated, None) or mine.sender
    return sender.public_name if sender else None


def _told_outcome(challenge: Challenge) -> Outcome | None:
    if not (challenge.contest.is_over or challenge.decided_for):
        return None
    decided = decided_game(challenge, timezone.now()) is not None
    return outcome_of(challenge, ranked_seats(challenge), decided=decided)


def _so_far(challenge: Challenge, mine: Seat) -> Sentence:
    rivals = [seat for seat in challenge.seated if seat != mine]
    if mine.answer == Answer.INVITED:
        sender = sender_of(challenge, mine.player) or names_of(rivals[:1])
        if challenge.origin == Origin.REMATCH:
            return say("%(player)s asks for a rematch.", player=sender)
        return say("%(player)s challenges you.", player=sender)
    if challenge.in_lobby and not challenge.starts_at:
        return say("Your race with %(players)s is waiting for you.", players=names_of(rivals))
    if mine.game is None or mine.game.playing:
        if rivals:
            return say("It is your turn against %(players)s.", players=names_of(rivals))
        return say("It is your turn.")
    ended = [
        (s.game.ended_at, s.game) for s in rivals if s.game and s.game.ended_at and not s.struck
    ]
    if not ended:
        if declined := challenge.answered(Answer.DECLINED):
            return who_declined(declined)
        if accepted := [seat for seat in rivals if seat.accepted]:
            return say("%(player)s accepted your challenge.", player=names_of(accepted[:1]))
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
