"""A hint's reason: one plain sentence that names only cards the player can see."""

from collections.abc import Sequence
from typing import Final

from spider.cards import NEXT_IN_RUN, Card, pretty
from spider.hint_wording import Aim, filling, first_move, only_move
from spider.lines import carried
from spider.notation import DEAL, Move, Shift
from spider.position import Position
from spider.rules import TOO_FEW_CARDS, has_too_few_cards, legal_moves
from spider.words import Sentence, say

ONLY_BACK: Final = say("The only way on leads back through an earlier position, so undo.")


def reason_for(positions: Sequence[Position], line: Sequence[Move]) -> Sentence:
    """Describe a line, given the view before it and the view after each of its moves."""
    first, view = line[0], positions[0]
    if not isinstance(first, Shift):
        return say("Deal, since no move on the table helps.")
    deals = line[-1] is DEAL
    table_moves = len(line) - deals
    aim, cards = _aim(positions[: table_moves + 1], line[:table_moves])
    named = _named(view, first) | {place: pretty(card) for place, card in cards.items()}
    if deals and view.columns.count(()) and aim == "tidy":
        return filling(named)
    if table_moves == 1:
        return only_move(aim, named, deals=deals)
    return first_move(aim, named, table_moves, deals=deals)


def why_stuck(view: Position) -> Sentence:
    if view.won:
        return say("The game is won.")
    if has_too_few_cards(view):
        return TOO_FEW_CARDS
    if not legal_moves(view):
        return say("No move is left, so undo or start again.")
    return say("No move that helps was found, so undo or start again.")


def _named(view: Position, shift: Shift) -> dict[str, str]:
    cards = carried(view, shift)
    moved = pretty(cards[0]) if len(cards) == 1 else f"{pretty(cards[0])}–{pretty(cards[-1])}"
    target = view.columns[shift.target]
    return {"cards": moved, "target": pretty(target[-1])} if target else {"cards": moved}


def _aim(positions: Sequence[Position], line: Sequence[Move]) -> tuple[Aim, dict[str, Card]]:
    """The best thing that these table moves achieve, and the cards that are named for it."""
    view, end = positions[0], positions[-1]
    if end.won:
        return "win", {}
    if len(end.runs) > len(view.runs):
        suit = end.runs[len(view.runs)]
        return "run", {"king": "K" + suit, "ace": "A" + suit}
    for column, (before, after) in enumerate(zip(view.down, end.down, strict=True)):
        if after < before:
            return "turn", {"card": view.columns[column][before]}
    if end.columns.count(()) > view.columns.count(()):
        return "column", {}
    if len(line) == 1 and _joins(view, line[0]):
        return "suit", {}
    for position, move in reversed(list(zip(positions, line, strict=False))):
        if isinstance(move, Shift) and _joins(position, move):
            card = carried(position, move)[0]
            return "build", {"card": card, "other": position.columns[move.target][-1]}
    return "tidy", {}


def _joins(view: Position, move: Move) -> bool:
    """Whether a move puts a whole run onto its own suit."""
    if not isinstance(move, Shift) or move.count != view.run_length(move.source):
        return False
    target = view.columns[move.target]
    return bool(target) and NEXT_IN_RUN.get(target[-1]) == carried(view, move)[0]
