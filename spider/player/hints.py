"""Hints: the adviser's line, put into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, TypedDict

from spider.lines import joins, positions_along
from spider.notation import DEAL, Move, Shift
from spider.player.advice.adviser import Adviser
from spider.player.reasons import ONLY_BACK, reason_for, why_stuck
from spider.position import Position
from spider.rules import has_too_few_cards, legal_moves, play

Line = list[Move]

#: A join in suit counts for more than a free column, so that no run is split just to free one.
_JOIN_GAIN: Final = 2


class HintJson(TypedDict):
    moves: list[str]
    reason: str


@dataclass(frozen=True, slots=True)
class Hint:
    """Moves to play, and one sentence that says why, or why there are none."""

    moves: tuple[Move, ...]
    reason: str

    def to_json(self) -> HintJson:
        return {"moves": [str(move) for move in self.moves], "reason": self.reason}


def hint(view: Position, earlier: Sequence[Position] = ()) -> Hint:
    """Advice from the visible cards. It never leads into one of the `earlier` views.

    Playing each hint's whole line never repeats a position. Whoever plays only part of a line
    gets the same promise by passing the views since the last card was turned or dealt.
    """
    view, adviser = view.view(), Adviser()
    if has_too_few_cards(view):
        return Hint((), why_stuck(view))
    if line := _advice(adviser, view, list(earlier)):
        return Hint(tuple(line), reason_for(positions_along(view, line), line))
    if earlier and adviser.line(view):
        return Hint((), ONLY_BACK)
    return Hint((), why_stuck(view))


def _advice(adviser: Adviser, view: Position, earlier: list[Position]) -> Line:
    line = adviser.line(view, earlier)
    if not line:
        return _last_tidying(adviser, view, earlier)
    if line[-1] is not DEAL:
        return line
    # The tidying before a deal is a hint of its own, provided that the next hint then deals
    # without retracing it.
    tidying = _tidying_part(view, line)
    if not tidying:
        return line
    *passed, tidied = positions_along(view, tidying)
    sequel = adviser.line(tidied)
    settled = sequel and (sequel[-1] is not DEAL or not _tidying_part(tidied, sequel))
    if settled and set(passed).isdisjoint(positions_along(tidied, sequel)):
        return tidying
    return line


def _last_tidying(adviser: Adviser, view: Position, earlier: list[Position]) -> Line:
    """With no way on in sight: every plain improvement, and any way on that they open."""
    line: Line = []
    passed, position = {view, *earlier}, view
    while move := _best_improvement(position, passed):
        line.append(move)
        position, step = play(position, move)
        if step.reveals:
            return line
        passed.add(position)
    if not line:
        return line
    whole = _without_loops(view, line + adviser.line(position))
    return whole if set(earlier).isdisjoint(positions_along(view, whole)[1:]) else line


def _best_improvement(position: Position, passed: set[Position]) -> Move | None:
    best, most = None, _order(position)
    for move in legal_moves(position):
        if isinstance(move, Shift):
            after, _ = play(position, move)
            if _order(after) > most and after not in passed:
                best, most = move, _order(after)
    return best


def _tidying_part(view: Position, line: Line) -> Line:
    """The moves up to where a line that ends in a deal has the table at its most orderly."""
    orders = [_order(position) for position in positions_along(view, line[:-1])]
    return line[: orders.index(max(orders))]


def _order(position: Position) -> int:
    """Rises with each join in suit, including a run lifted off, and each column freed."""
    cards = sum(map(len, position.columns))
    return _JOIN_GAIN * (joins(position) - cards) + position.columns.count(())


def _without_loops(view: Position, line: Line) -> Line:
    positions = positions_along(view, line)
    last_visit = {position: index for index, position in enumerate(positions)}
    direct, index = [], last_visit[view]
    while index < len(line):
        direct.append(line[index])
        index = last_visit[positions[index + 1]]
    return direct
