"""A challenge's latest news, in a sentence or two for one of its players."""

from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Answer, Cancellation, Challenge, Origin, Seat
from server.challenges.selectors.decisions import decided_game, verdict
from server.games.selectors.standings import standings_among

_TURNED_OUT: dict[str, str] = {
    Answer.DROPPED: "The race started without you, because you were away.",
    Answer.REMOVED: "The host removed you from the race.",
}
_CANCELLED: dict[str, str] = {
    Cancellation.LEFT: "It was cancelled, because a player left.",
    Cancellation.NOT_BEGUN: "It was cancelled, because it did not begin in time.",
}
_VERDICTS = {"won": "{} beat your result.", "lost": "You beat {}.", "tied": "{} tied with you."}


def news_for(challenge: Challenge, player: Player) -> str:
    mine = challenge.seat_of(player)
    if mine is None:  # they have left since the inbox was read
        return ""
    if mine.answer in _TURNED_OUT:
        return _TURNED_OUT[mine.answer]
    if any(seat.gave_back for seat in challenge.seated):
        return "Your rival was banned, so you have your rating points back."
    if mine.outcome and any(seat.conceded for seat in challenge.seated):
        return "Your rival deleted their account during the game." + _rating(mine)
    if challenge.contest.is_over or challenge.decided_for:
        return _ending(challenge, mine) + _rating(mine)
    rivals = [seat for seat in challenge.seated if seat != mine]
    if mine.answer == Answer.INVITED:
        wish = "asks for a rematch" if challenge.origin == Origin.REMATCH else "challenges you"
        return f"{_names(rivals[:1])} {wish}."
    if mine.game is None or mine.game.playing:
        return f"It is your turn against {_names(rivals)}." if rivals else "It is your turn."
    ended = [
        (s.game.ended_at, s.game) for s in rivals if s.game and s.game.ended_at and not s.struck
    ]
    if not ended:
        return "Your result is waiting for a rival."
    _, latest = max(ended, key=lambda pair: pair[0])
    return _VERDICTS[verdict(latest, mine.game)].format(latest.player.username)


def _ending(challenge: Challenge, mine: Seat) -> str:
    if winner := decided_game(challenge, timezone.now()):
        review = ", subject to review" if winner.held else ""
        if winner != mine.game:
            return f"{winner.player.username} won{review}."
        beaten = [seat for seat in challenge.seated if seat != mine and seat.game]
        return f"You won against {_names(beaten)}{review}."
    if late := challenge.forfeit:
        return f"{'You' if late == mine else late.player.username} did not begin in time."
    level = [game for place, game in standings_among(challenge.games) if place == 1]
    if len(level) > 1 and any(game.move_count for game in level):
        return f"{_names([seat for seat in challenge.seated if seat.game in level])} tied."
    if challenge.cancellation in _CANCELLED:
        return _CANCELLED[challenge.cancellation]
    declined = challenge.answered(Answer.DECLINED)
    return f"{_names(declined)} declined." if declined else "It ended with no winner."


def _rating(seat: Seat) -> str:
    before, after = seat.points_before, seat.points_after
    return (
        ""
        if before is None or after is None
        else f" Your rating went to {after} ({after - before:+})."
    )


def _names(seats: list[Seat]) -> str:
    names = [seat.player.username for seat in seats]
    return " and ".join(names if len(names) <= 2 else [names[0], f"{len(names) - 1} others"])
