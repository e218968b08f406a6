"""Finds the shortest line that makes a lesson's point."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Final

from spider.errors import IllegalMove
from spider.lines import ends_line, last_step, positions_along, table_of
from spider.notation import DEAL, Move, Shift
from spider.odds import logit
from spider.player import Player
from spider.player.advice.adviser import STRONG, Adviser
from spider.position import Position
from spider.rules import legal_moves

#: The dislike of each move, in log-odds, of the searches that offer shorter lines.
_HASTES: Final = (0.015, 0.03, 0.06, 0.1, 0.2)
#: A line is ended early only after fewer moves than this.
_EARLY: Final = 16
_MOST_WEIGHED: Final = 10
#: A line of more moves is not searched for detours.
_LONGEST_DETOUR: Final = 24


def halfway(played: float, best: float) -> float:
    """The chance that a line must reach to count as better than the one that was played."""
    return (played + best) / 2


def telling_line(
    adviser: Adviser, known: Position, move: Move, played: float, best: float
) -> list[Move]:
    """A short line that wins back half of what `move` gave up. Failing that, the hint's line.

    One that tidies before a deal leaves the deal itself out.
    """
    view, enough = known.view(), halfway(played, best)
    advised = adviser.line(view)
    floor = adviser.glance(*last_step(view, advised)) - (logit(best) - logit(played))
    glances = {
        tuple(line): adviser.glance(*last_step(view, line))
        for line in _offers(adviser, view, advised)
        if 0 < len(line) < len(advised) and line[0] != move
        if line[-1] is not DEAL or DEAL in (advised[-1], move)
    }
    best_of_length = {len(it): it for it in sorted(glances, key=glances.__getitem__)}
    likely = (it for _, it in sorted(best_of_length.items()) if glances[it] > floor)
    weighed = islice(likely, _MOST_WEIGHED)
    line = next((it for it in weighed if adviser.weigh(*last_step(known, it)) >= enough), advised)
    return list(line[:-1] if move is DEAL and line[-1] is DEAL else line)


def _offers(adviser: Adviser, view: Position, advised: Sequence[Move]) -> Iterator[Sequence[Move]]:
    """The lines of searches that are in a hurry, and every way to end one of them early."""
    hasty = (replace(STRONG, haste=haste) for haste in _HASTES)
    lines = [advised, *adviser.candidates(view), *(Player(style).choose(view) for style in hasty)]
    yield from lines
    for begun in dict.fromkeys(tuple(it[:n]) for it in lines for n in range(min(len(it), _EARLY))):
        position = positions_along(view, begun)[-1]
        yield from ([*begun, it] for it in legal_moves(position) if ends_line(position, it))


def without_detour(known: Position, line: Sequence[Move]) -> list[Move]:
    """A line to the same table, in which no two moves can be dropped or made as one."""
    line = list(line)
    if len(line) > _LONGEST_DETOUR:
        return line
    goal = table_of(positions_along(known, line)[-1])
    for shorter in _merges(line):
        try:
            positions = positions_along(known, shorter)
        except IllegalMove:
            continue
        shown = {(each.down, len(each.stock)) for each in positions[:-1]}
        if len(shown) <= 1 and table_of(positions[-1]) == goal:
            return without_detour(known, shorter)
    return line


def _merges(line: list[Move]) -> Iterator[list[Move]]:
    """Wherever cards are moved on from where an earlier move put them."""
    for (early, first), (late, second) in combinations(enumerate(line), 2):
        if not (isinstance(first, Shift) and isinstance(second, Shift)):
            continue
        if (first.target, first.count) == (second.source, second.count):
            direct = [Shift(first.source, second.target, first.count)]
            merged = direct if first.source != second.target else []
            yield [*line[:early], *merged, *line[early + 1 : late], *line[late + 1 :]]
            yield [*line[:early], *line[early + 1 : late], *merged, *line[late + 1 :]]
