"""Puts results before an operator, and takes them away again.

Each function locks the game first, as every change to a result does.
"""

from collections.abc import Sequence

from server.accounts.models import Player, inbox_topic
from server.core.database import writing
from server.core.errors import ApiError
from server.fairplay.models import Case, Matter
from server.fairplay.services import reports
from server.games.models import Game
from server.games.models.eligibility import Use, counts_for
from server.games.selectors.games import locked_games
from server.games.services import results
from server.realtime.announcing import announce
from spider.screen import Sign
from spider.screen.stored_signs import message_of, stored
from spider.words import say


@writing()
def note(game_id: str, signs: Sequence[Sign] = (), flags: Sequence[str] = ()) -> None:
    """A sign holds the result and queues it, and a flag only queues it. A repeat does nothing."""
    game = locked_games().filter(id=game_id).first()
    if game is None or game.playing or not (signs or flags):
        return
    case, _ = Case.objects.get_or_create(game=game)
    known = [message_of(sign) for sign in case.signs]
    new_signs = [stored(sign) for sign in signs if sign.message not in known]
    new_flags = [flag for flag in flags if flag not in case.flags]
    if new_signs or new_flags:
        case.signs += new_signs
        case.flags += new_flags
        case.save()
        reports.queue(_matter(case))
        if case.unseen:
            announce(inbox_topic(game.player_id))
    if new_signs:
        results.hold(game)


@writing()
def report(reporter: Player, game_id: str, reason: str) -> None:
    """Queue a result. Raises `forbidden`, `not_found`, `closed` or `full`."""
    if reporter.guest:
        raise ApiError("forbidden", say("Sign up to report a result."))
    game = locked_games().filter(id=game_id, ranked=True, ended_at__isnull=False).first()
    if game is None:
        raise ApiError("not_found", say("There is no such ranked result."))
    if game.player == reporter:
        raise ApiError("forbidden", say("You cannot report your own result."))
    if not counts_for(Use.STANDINGS, game.player, game):
        raise ApiError("closed", say("An operator has already struck this result."))
    case, _ = Case.objects.get_or_create(game=game)
    reports.add(reporter, _matter(case), reason)


@writing()
def approve(game: Game) -> None:
    results.approve(game)
    reports.close(game.id)


@writing()
def void(game: Game, reason: str = "") -> None:
    """The player is shown `reason`."""
    results.set_voided(game, True)
    Case.objects.update_or_create(game=game, defaults={"reason": reason})
    announce(inbox_topic(game.player_id))


def _matter(case: Case) -> Matter:
    return Matter(id=case.game_id, kind=Matter.Kind.RESULT, case=case)
