"""Checks one stored game against a replay of its log.

It replays with `spider.Game`, not with the code that stored the moves. No finding names a card or
a move, since the deal may be sealed.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils import timezone

import spider
from server.games.models import Game, Status, StoredMove, packing
from server.games.models.eligibility import also_ran_listing, league_listing


def faults_of(game: Game, log: Sequence[StoredMove]) -> Iterator[str]:
    """`log` is all the game's moves, in order."""
    replay = spider.Game(game.deal.start())
    #: The indexes of the moves that can be undone, the latest last.
    undoable: list[int | None] = [None]
    for index, row in enumerate(log):
        if fault := _play(replay, index, row, undoable):
            yield f"move {index} {fault}"
            return
    yield from _result_faults(game, replay, undoable[-1])
    yield from _clock_faults(game, [row.time_ms for row in log])
    yield from _listing_faults(game)


def _play(replay: spider.Game, index: int, row: StoredMove, undoable: list[int | None]) -> str:
    if row.index != index:
        return "is missing from the log"
    if row.previous != undoable[-1]:
        return "is linked to the wrong earlier move"
    try:
        step = replay.play(row.text)
    except spider.IllegalMove:
        return "is not legal"
    if step.move is spider.UNDO:
        undoable.pop()
    else:
        undoable.append(index)
    if (row.text, row.effects) != (str(step.move), packing.pack_effects(step)):
        return "is not stored as it was played"
    return ""


def _result_faults(game: Game, replay: spider.Game, last_step: int | None) -> Iterator[str]:
    clean_first = game.contest is not None and game.contest.clean_first
    replayed = {
        "table": packing.pack_position(replay.position),
        "move_count": replay.move_count,
        "undo_count": replay.undo_count,
        "runs": len(replay.position.runs),
        "face_down": replay.position.face_down,
        "last_step": last_step,
        "looked_ahead": replay.looked_ahead,
        "demoted": replay.won and replay.looked_ahead and clean_first,
    }
    for field, value in replayed.items():
        if getattr(game, field) != value:
            yield f"its {field} is not what the log leads to"
    if replay.won != (game.status == Status.WON):
        yield f"its status is {game.status}, but the log {'wins' if replay.won else 'does not win'}"


def _clock_faults(game: Game, times: list[int]) -> Iterator[str]:
    for index, (before, after) in enumerate(pairwise(times), 1):
        if after < before:
            yield f"the clock goes back at move {index}"
    if times and times[-1] > game.elapsed_ms(timezone.now()):
        yield "its clock is behind its last move"
    elif times and game.status == Status.WON and times[-1] != game.clock_ms:
        yield "its time is not that of the winning move"
    if game.playing != (game.ended_at is None) or (game.running_since and not game.playing):
        yield "its status and its clock disagree on whether it has ended"
    if game.ended_at and game.deadline and game.ended_at > game.deadline:
        yield "it ended after its deadline"


def _listing_faults(game: Game) -> Iterator[str]:
    listed = league_listing(game, game.player)
    if game.league != listed:
        yield "it is not on its board" if listed else "it is on a board, and should not be"
    if game.also_ran != also_ran_listing(game, game.player):
        yield "its place among the also-rans is wrong"
    if game.contest and game.contest.deal_id != game.deal_id:
        yield "its deal is not its contest's"
