"""Finds a line that follows another attempt at the same deal.

Each table is kept only for the first game that had it. The openings that many share therefore count
against nobody, and a comparison costs the same however many have played.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from server import searches
from server.api.times import MILLISECOND
from server.core.database import writing
from server.fairplay.models import Milestone, Screening
from server.fairplay.services import cases
from server.games.models import Game
from server.games.selectors.games import locked_games
from server.searches import work
from spider.screen import Sign
from spider.screen.signs import SHARED_TABLES

#: Every other writer waits while a batch is stored.
_STORED_AT_ONCE: Final = 200

#: One table, as two games each came to it.
Meeting = tuple[Milestone, Milestone]


def compare(game: Game, moves: Sequence[str], times_ms: Sequence[int]) -> None:
    """The game that came to the shared tables later is the copy, whichever ended first.

    The source may have undone its moves, or have been deleted. Only what the copy kept counts.
    """
    reached = _milestones(game, moves, times_ms)
    keys = sorted(reached)  # in one order, so that two workers cannot deadlock
    meetings: dict[str, list[Meeting]] = defaultdict(list)
    for start in range(0, len(keys), _STORED_AT_ONCE):
        batch = keys[start : start + _STORED_AT_ONCE]
        with writing():
            Milestone.objects.bulk_create([reached[key] for key in batch], ignore_conflicts=True)
        stored = Milestone.objects.filter(contest=game.contest_id, key__in=batch)
        for other in stored.exclude(game=game.id):
            meetings[other.game_id].append((reached[other.key], other))
    for shared in meetings.values():
        later = sum(own.reached_at > other.reached_at for own, other in shared)
        _judge(shared if 2 * later >= len(shared) else [pair[::-1] for pair in shared])
    with writing():
        if locked_games().filter(id=game.id).exists():
            Screening.objects.update_or_create(game=game, defaults={"moves_traced": len(moves)})


def _judge(shared: Sequence[Meeting]) -> None:
    """The first of each pair is the later game's."""
    copy_id, source_id = (milestone.game_id for milestone in shared[0])
    kept = sum(not copied.undone for copied, _ in shared)
    if kept >= SHARED_TABLES and Game.objects.filter(id=copy_id, player__bot=False).exists():
        cases.note(copy_id, [Sign("copied", {"tables": kept, "game": source_id})])


def _milestones(game: Game, moves: Sequence[str], times_ms: Sequence[int]) -> dict[int, Milestone]:
    """By key, each as it was first reached."""
    stopped_at = game.ended_at or game.running_since
    assert stopped_at
    began = stopped_at - game.clock_ms * MILLISECOND
    reached = searches.run(work.tables_reached, game.deal.start(), moves)
    return {
        key: Milestone(
            contest_id=game.contest_id,
            key=key,
            game=game,
            reached_at=began + times_ms[move] * MILLISECOND,
            undone=undone,
        )
        for key, (move, undone) in reached.items()
    }
