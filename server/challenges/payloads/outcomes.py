"""How a challenge ended, in words. Its page, the inbox and link previews all take them from here.

They tell nothing that the challenge's public payload does not.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import get_format

from server.challenges.models import Answer, Cancellation, Challenge, Origin, Seat
from server.challenges.selectors.decisions import Verdict
from server.games.models import Game, Status
from spider.words import Sentence, say, say_counted


class Outcome(NamedTuple):
    title: Sentence
    detail: Sentence
    #: Both in one short sentence, for the inbox.
    news: Sentence
    #: Whom they name, and what that player reads in their place.
    player_id: str | None = None
    own_title: Sentence | None = None
    own_news: Sentence | None = None

    def news_for(self, player_id: str) -> Sentence:
        return self.own_news if self.own_news and player_id == self.player_id else self.news


def outcome_of(
    challenge: Challenge, ranked: Sequence[tuple[int, Seat]], *, decided: bool
) -> Outcome | None:
    """None until it is over, or `decided` for the first of its `ranked_seats`."""
    if not (decided or challenge.contest.is_over):
        return None
    if challenge.contest.is_over and not challenge.contest.is_closed:
        return _cancelled(challenge)
    games = [seat.game for _, seat in ranked if seat.game]
    if decided:
        return _won(games[0], [s for s in challenge.seated if s.game and s.game != games[0]])
    if late := challenge.forfeit:
        return Outcome(
            say("%(player)s forfeited", player=late.player.public_name),
            say("The game was not begun within 24 hours, so it is rated as a loss."),
            say("%(player)s did not begin in time.", player=late.player.public_name),
            late.player_id,
            say("You forfeited"),
            say("You did not begin in time."),
        )
    if len(games) < 2 or not any(game.move_count for game in games):
        return Outcome(say("No winner"), _why_no_winner(challenge, games), _unplayed(challenge))
    level = {seat.id for rank, seat in ranked if rank == 1}
    return _tied([seat for seat in challenge.seated if seat.id in level], games[0])


def verdict_title(verdict: Verdict, rival: str) -> Sentence:
    """For the player whose verdict it is."""
    if verdict == "won":
        return say("You beat %(player)s!", player=rival)
    if verdict == "lost":
        return say("%(player)s beat you", player=rival)
    return say("You tied with %(player)s", player=rival)


def verdict_news(verdict: Verdict, rival: str) -> Sentence:
    """For the sender of a link, whose verdict it is."""
    if verdict == "won":
        return say("You beat %(player)s.", player=rival)
    if verdict == "lost":
        return say("%(player)s beat your result.", player=rival)
    return say("%(player)s tied with you.", player=rival)


def feat_of(game: Game) -> Sentence:
    """What an ended game came to, as a label."""
    if game.status == Status.WON:
        first: str = _result_time(game.clock_ms)
        second = say_counted("%(count)s move", "%(count)s moves", game.move_count)
    else:
        first = say_counted("%(count)s run", "%(count)s runs", game.runs)
        second = say_counted(
            "%(count)s card face down", "%(count)s cards face down", game.face_down
        )
    feat = _both(first, second)
    # Translators: feat is a result, such as “4:07.3 and 120 moves”.
    return say("%(feat)s (assisted)", feat=feat) if game.assisted else feat


def names_of(seats: Sequence[Seat]) -> str:
    names = [seat.player.public_name for seat in seats]
    if len(names) < 2:
        return "".join(names)
    first, second, *rest = names
    if not rest:
        return _both(first, second)
    others = len(names) - 1
    return say_counted(
        "%(first)s and %(count)s other", "%(first)s and %(count)s others", others, first=first
    )


def _both(first: str, second: str) -> Sentence:
    # Translators: a list of two names, or of two figures.
    return say("%(first)s and %(second)s", first=first, second=second)


def _won(game: Game, beaten: Sequence[Seat]) -> Outcome:
    player, feat = game.player.public_name, feat_of(game)
    if game.status == Status.WON:
        # Translators: feat is a result, such as “4:07.3 and 120 moves”.
        detail = say("Solved: %(feat)s.", feat=feat)
    else:
        # Translators: feat is a result, such as “3 runs and 12 cards face down”.
        detail = say("Nobody solved it. The furthest: %(feat)s.", feat=feat)
    if game.held:
        return Outcome(
            say("%(player)s wins, subject to review", player=player),
            detail,
            say("%(player)s won, subject to review.", player=player),
            game.player_id,
            say("You win, subject to review"),
            say("You won against %(players)s, subject to review.", players=names_of(beaten)),
        )
    return Outcome(
        say("%(player)s wins", player=player),
        detail,
        say("%(player)s won.", player=player),
        game.player_id,
        say("You win!"),
        say("You won against %(players)s.", players=names_of(beaten)),
    )


def _tied(level: Sequence[Seat], game: Game) -> Outcome:
    players, feat = names_of(level), feat_of(game)
    if game.status == Status.WON:
        # Translators: feat is a result, such as “4:07.3 and 120 moves”.
        detail = say("%(players)s are level: %(feat)s.", players=players, feat=feat)
    else:
        # Translators: feat is a result, such as “3 runs and 12 cards face down”.
        detail = say(
            "Nobody solved it. %(players)s are level: %(feat)s.", players=players, feat=feat
        )
    return Outcome(say("A tie"), detail, say("%(players)s tied.", players=players))


def _why_no_winner(challenge: Challenge, games: Sequence[Game]) -> Sentence:
    if len(games) > 1:
        return say("Nobody made a move.")
    if any(seat.struck for seat in challenge.seated):
        return say("Too few results are left.")
    if games:
        return say("Only %(player)s played.", player=games[0].player.public_name)
    return say("Nobody played.")


def _cancelled(challenge: Challenge) -> Outcome:
    race = challenge.is_race
    title = say("This race was cancelled") if race else say("This challenge was cancelled")
    return Outcome(title, _why_cancelled(challenge), _unplayed(challenge))


def _unplayed(challenge: Challenge) -> Sentence:
    if challenge.cancellation == Cancellation.LEFT:
        return say("It was cancelled, because a player left.")
    if challenge.cancellation == Cancellation.NOT_BEGUN:
        return say("It was cancelled, because it did not begin in time.")
    declined = challenge.answered(Answer.DECLINED)
    return who_declined(declined) if declined else say("It ended with no winner.")


def _why_cancelled(challenge: Challenge) -> Sentence:
    if challenge.cancellation == Cancellation.DECLINED:
        return who_declined(challenge.answered(Answer.DECLINED))
    paired = challenge.origin == Origin.PAIRING
    if challenge.cancellation == Cancellation.NOT_BEGUN:
        return (
            say("A player did not turn up.") if paired else say("It did not begin within an hour.")
        )
    return (
        say("A player left before the start.") if paired else say("Everyone left before it began.")
    )


def who_declined(seats: Sequence[Seat]) -> Sentence:
    if len(seats) > 1:
        return say("%(players)s declined.", players=names_of(seats))
    if seats:
        return say("%(player)s declined.", player=names_of(seats))
    return say("The invited player declined.")


def _result_time(ms: int) -> str:
    """To a tenth of a second, as the standings have it: `4:07.3`."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    clock = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{clock}{get_format('DECIMAL_SEPARATOR')}{ms % 1000 // 100}"
