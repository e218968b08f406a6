"""How a game went, in counts only: never a card or a move, so it is safe on a sealed deal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, TypedDict

from server.games.models import Game, StoredMove, packing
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
    rows = game.moves.order_by("index").values_list("text", "effects", "time_ms")
    for move_count, (text, effects, time_ms) in enumerate(rows, 1):
        if text == UNDO.value:
            stack.pop()
        else:
            (runs, face_down), (lifted, turned) = stack[-1], packing.count_effects(effects)
            stack.append((runs + lifted, face_down - turned))
        runs, face_down = stack[-1]
        found[time_ms] = MomentJson(
            time_ms=time_ms, move_count=move_count, runs=runs, face_down=face_down
        )
    return list(found.values())


def splits(games: Sequence[Game]) -> list[SplitJson]:
    """The database finds the lifts that were not undone, of which a game has at most eight."""
    log = StoredMove.objects.filter(game__in=[game for game in games if game.runs])
    lifts = log.filter(effects__contains="^").values_list("game", "index")
    kept = set(lifts.difference(log.filter(text=UNDO.value).values_list("game", "previous")))
    found = log.filter(index__in={index for _, index in kept}, effects__contains="^")
    times: dict[str, list[int]] = defaultdict(list)
    for row in found.order_by("index"):
        if (row.game_id, row.index) in kept:
            times[row.game_id] += [row.time_ms] * len(row.step.lifted)
    return [{"player": g.player.public_name, "game": g.id, "runs_ms": times[g.id]} for g in games]
