"""Names a mistake in a player's terms, by comparing the move that was made with a better line."""

from collections.abc import Sequence

from spider.cards import NEXT_IN_RUN, Card
from spider.coach.wording import Gain, Kind
from spider.lines import carried, joins, positions_along
from spider.notation import DEAL, Move, Shift
from spider.position import Position
from spider.rules import play


def idea(known: Position, move: Move, better: Sequence[Move]) -> tuple[Kind, tuple[Card, ...]]:
    """What was wrong with `move`, and the cards that `wording` names for that."""
    steps = [
        (position, each)
        for position, each in zip(positions_along(known, better), better, strict=False)
        if isinstance(each, Shift)
    ]
    if not isinstance(move, Shift):
        return "early_deal", _build(*steps[0])
    head, *onto = _build(known, move)
    if not onto:
        return "filled_column", (head,)
    if NEXT_IN_RUN.get(onto[0]) != head and (join := _free_join(known, move, steps)):
        return "off_suit", (head, *onto, *join)
    turned = _turned(known, move)
    other = _turned(*steps[-1]) if steps and better[-1] is not DEAL else None
    elsewhere = turned is not None and other not in (None, turned)
    if _is_needed(known, move, steps) and not (elsewhere and len(better) == 1):
        return "buried_card", (head, *onto)
    if elsewhere and other is not None:
        return "wrong_card", (head, known.columns[other][known.down[other]])
    if turned is not None and len(better) > 1:
        return "hasty_turn", (head,)
    return "misplaced_card", (head, *onto)


def gain(known: Position, played: Sequence[Move], better: Sequence[Move]) -> Gain:
    """The weightiest thing that the better line's table has over the played one's."""
    ours, theirs = (_left(known, line) for line in (better, played))
    if ours.won:
        return "win"
    if len(ours.runs) > len(theirs.runs):
        return "run"
    if ours.face_down < theirs.face_down:
        return "card"
    if ours.columns.count(()) > theirs.columns.count(()):
        return "column"
    return "suit" if joins(ours) > joins(theirs) else "room"


def _build(position: Position, shift: Shift) -> tuple[Card, ...]:
    """The highest card that moves, and the card that it goes onto, if any."""
    return carried(position, shift)[0], *position.columns[shift.target][-1:]


def _free_join(
    known: Position, move: Shift, steps: Sequence[tuple[Position, Shift]]
) -> tuple[Card, ...]:
    """A join in suit that the better line makes, that was there for the taking, and that `move`
    spoils by using one of its two cards."""
    for position, shift in steps:
        head, *onto = _build(position, shift)
        untouched = all(
            position.columns[place] == known.columns[place]
            for place in (shift.source, shift.target)
        )
        spoiled = move.source == shift.source or move.target == shift.target
        if untouched and spoiled and onto and NEXT_IN_RUN.get(onto[0]) == head:
            return head, *onto
    return ()


def _is_needed(known: Position, move: Shift, steps: Sequence[tuple[Position, Shift]]) -> bool:
    """Whether the better line moves the card that `move` covers, or first builds another on it."""
    for position, shift in steps:
        if move.target == shift.source:
            return True
        if move.target == shift.target:
            return _build(position, shift) != _build(known, move) or shift.source != move.source
    return False


def _turned(position: Position, move: Move) -> int | None:
    return next(iter(play(position, move)[1].turned), None)


def _left(known: Position, line: Sequence[Move]) -> Position:
    """The table that a line leaves, before any deal."""
    return positions_along(known, [move for move in line if move is not DEAL])[-1]
