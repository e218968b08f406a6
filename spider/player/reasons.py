"""A hint's reason: one plain sentence that names only cards the player can see."""

from collections.abc import Sequence
from typing import Final

from spider.cards import NEXT_IN_RUN, pretty
from spider.lines import carried
from spider.notation import DEAL, Move, Shift
from spider.position import Position
from spider.rules import TOO_FEW_CARDS, has_too_few_cards, legal_moves

ONLY_BACK: Final = "The only way on leads back through an earlier position, so undo."


def reason_for(positions: Sequence[Position], line: Sequence[Move]) -> str:
    """Describe a line, given the view before it and the view after each of its moves."""
    first, view = line[0], positions[0]
    if not isinstance(first, Shift):
        return "Deal, since no move on the table helps."
    move = _describe(view, first)
    deals = line[-1] is DEAL
    table_moves = len(line) - deals
    aim = _aim(positions[: table_moves + 1], line[:table_moves])
    if deals and view.columns.count(()) and aim is None:
        return f"Fill every empty column so that you can deal, starting with {move}."
    aim = (aim or "improve the table") + (" before dealing" if deals else "")
    if table_moves == 1:
        return f"Move {move} to {aim}."
    return f"Move {move}, the first of {table_moves} moves to {aim}."


def why_stuck(view: Position) -> str:
    if view.won:
        return "The game is won."
    if has_too_few_cards(view):
        return TOO_FEW_CARDS
    if not legal_moves(view):
        return "No move is left, so undo or start again."
    return "No move that helps was found, so undo or start again."


def _describe(view: Position, shift: Shift) -> str:
    cards = carried(view, shift)
    moved = pretty(cards[0]) if len(cards) == 1 else f"{pretty(cards[0])}–{pretty(cards[-1])}"
    target = view.columns[shift.target]
    return f"{moved} onto {pretty(target[-1])}" if target else f"{moved} into an empty column"


def _aim(positions: Sequence[Position], line: Sequence[Move]) -> str | None:
    """The best thing that these table moves achieve."""
    view, end = positions[0], positions[-1]
    if end.won:
        return "win the game"
    if len(end.runs) > len(view.runs):
        suit = end.runs[len(view.runs)]
        return f"finish the run from {pretty('K' + suit)} to {pretty('A' + suit)}"
    for column, (before, after) in enumerate(zip(view.down, end.down, strict=True)):
        if after < before:
            return f"turn up the card under {pretty(view.columns[column][before])}"
    if end.columns.count(()) > view.columns.count(()):
        return "free a column"
    if len(line) == 1 and _joins(view, line[0]):
        return "build in suit"
    for position, move in reversed(list(zip(positions, line, strict=False))):
        if isinstance(move, Shift) and _joins(position, move):
            card = carried(position, move)[0]
            return f"build {pretty(card)} on {pretty(position.columns[move.target][-1])} in suit"
    return None


def _joins(view: Position, move: Move) -> bool:
    """Whether a move puts a whole run onto its own suit."""
    if not isinstance(move, Shift) or move.count != view.run_length(move.source):
        return False
    target = view.columns[move.target]
    return bool(target) and NEXT_IN_RUN.get(target[-1]) == carried(view, move)[0]
