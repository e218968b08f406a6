"""How a game went, in counts only: never a card or a move, so it is safe on a sealed deal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, TypedDict

from server.games.models import Game, StoredMove
from spider import UNDO

#: Of the 54 cards laid out at the start, all but each column's top one.
FIRST_FACE_DOWN = 44


class MomentJson(TypedDict):
    """Where a game stood from `time_ms` on its own clock."""

    time_ms: int
    move_count: int
    runs: int
    face_down: int


class SplitJson(TypedDict):
    player: str
    game: str
    runs_ms: Annotated[list[int], "The clock as each run was lifted off, but for undone ones."]


def moments(game: Game) -> list[MomentJson]:
    """From the first position on. Moves that were sent together are one moment."""
    stack = [(0, FIRST_FACE_DOWN)]
    found = {0: MomentJson(time_ms=0, move_count=0, runs=0, face_down=FIRST_FACE_DOWN)}
    for row in game.moves.order_by("index"):
        step, (runs, face_down) = row.step, stack[-1]
        if step.move is UNDO:
            stack.pop()
        else:
            stack.append((runs + len(step.lifted), face_down - len(step.turned)))
        runs, face_down = stack[-1]
        found[row.time_ms] = MomentJson(
            time_ms=row.time_ms, move_count=row.index + 1, runs=runs, face_down=face_down
        )
    return list(found.values())


def splits(games: Sequence[Game]) -> list[SplitJson]:
    log = StoredMove.objects.filter(game__in=games)
    lifts = list(log.filter(effects__contains="^").order_by("index"))
    undone = set(log.filter(text=UNDO.value).values_list("game_id", "previous"))
    times: dict[str, list[int]] = defaultdict(list)
    for row in lifts:
        if (row.game_id, row.index) not in undone:
            times[row.game_id] += [row.time_ms] * len(row.step.lifted)
    return [{"player": g.player.username, "game": g.id, "runs_ms": times[g.id]} for g in games]
