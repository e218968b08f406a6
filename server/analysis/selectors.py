"""Reads what the coach's page and the profile show beside a report."""

from typing import NamedTuple

from django.db.models import QuerySet

from server.accounts.models import Player
from server.analysis.models import Job, Kind
from server.games.models import Game
from server.games.models.kinds import kind_of
from server.games.selectors.moves import moves_and_times
from spider import DEAL, UNDO


class Stage(NamedTuple):
    """The part of a game that was played with one number of deals made."""

    time_ms: int = 0
    moves: int = 0
    #: The part of that time that went on undos, and on the moves that they took back.
    undone_ms: int = 0


def reports_on(player: Player) -> QuerySet[Job]:
    """The coach's finished reports on the player's games, whoever asked for them, newest first."""
    done = Job.objects.filter(kind=Kind.COACH, game__player=player, result__isnull=False)
    return done.order_by("-game__created_at", "id")


def stages(game: Game) -> list[Stage]:
    """Each move's thinking time counts for the stage in which it was made."""
    found = [Stage()]

    def add(stage: int, *more: int) -> None:
        found[stage] = Stage(*map(sum, zip(found[stage], more, strict=True)))

    kept: list[tuple[int, int]] = []
    deals = clock_ms = 0
    for move, time_ms in zip(*moves_and_times(game), strict=True):
        spent, clock_ms = time_ms - clock_ms, time_ms
        if move == UNDO.value:
            add(deals, spent, 1, spent)
            deals, wasted = kept.pop()
            add(deals, 0, 0, wasted)
            continue
        add(deals, spent, 1, 0)
        kept.append((deals, spent))
        deals += move == DEAL.value
        found += [Stage()] * (deals == len(found))
    add(deals, max(0, game.clock_ms - clock_ms), 0, 0)
    return found


def rival_of(game: Game, viewer: Player | None) -> tuple[int, Game] | None:
    """The best other ended game of a game's contest, with its rank, if the viewer may see it."""
    contest = game.contest
    if contest is None or not kind_of(contest).may_see(contest, viewer):
        return None
    for rank, other in kind_of(contest).leaders(contest, game):
        if other.id != game.id and other.move_count and not other.playing:
            return rank, other
    return None
