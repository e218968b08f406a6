"""What the analysis board asks of the child. Both answers are in the form that is stored."""

from typing import Final

from server.core.limits import SEARCH_MEMORY_MB
from server.searches.kernels import load_player, load_solver
from spider import Position

_VERDICTS: Final = {"solved": "winnable", "unsolvable": "lost", "unknown": "unknown"}


def advice(view: Position) -> dict[str, object]:
    """The hint, and the coach's chance. The reason is in parts, to be worded for each reader."""
    from spider import player
    from spider.coach.judging import Judge

    load_player()
    hint = player.hint(view)
    return {
        "moves": [str(move) for move in hint.moves],
        "reason": vars(hint.reason),
        "chance": Judge().outlook(view),
    }


def verdict(position: Position, short_seconds: float, seconds: float) -> dict[str, object]:
    from spider import solver

    load_solver()
    found = solver.solve(position, seconds=short_seconds, short=True, memory_mb=SEARCH_MEMORY_MB)
    if found.status == "unknown":
        found = solver.solve(position, seconds=seconds, memory_mb=SEARCH_MEMORY_MB)
    return {"verdict": _VERDICTS[found.status], "line": [str(move) for move in found.moves]}
