"""Which cards are face down where a file has no mark, and what the rules say about that."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from spider.cards import COLUMNS, RANK, Card
from spider.files.choices import Ambiguous, FaceDown
from spider.files.layout import BAR
from spider.files.lines import TextRow
from spider.files.spelling import card_words
from spider.position import Position

_DEALS = 5


def deals_made(stock: Sequence[Card]) -> int:
    return max(0, _DEALS - len(stock) // COLUMNS)


def could_be_reached(position: Position) -> bool:
    """Only a deal can break the descending order of a column's face-up cards, and only once."""
    columns = zip(position.columns, position.down, strict=True)
    return all(_breaks(cards[down:]) <= deals_made(position.stock) for cards, down in columns)


def face_down_count(pile: Sequence[str], rule: FaceDown | None) -> int:
    """How many cards are face down in a column with no mark. `pile` is spelled as in the file."""
    if rule == FaceDown.LOWER_CASE:
        return len(list(takewhile(_is_lower, pile)))
    return max(len(pile) - 1, 0) if rule == FaceDown.ALL_BUT_TOP else 0


def has_lower_case_marks(piles: Sequence[Sequence[str]]) -> bool:
    """Whether some cards are in lower case, and all of those lie under all the others."""
    lower = [list(map(_is_lower, pile)) for pile in piles if pile]
    return any(map(any, lower)) and all(
        not pile[-1] and pile == sorted(pile, reverse=True) for pile in lower
    )


def only_rule(position: Position, lines: list[TextRow]) -> FaceDown:
    """The one legal rule for a position that was read as face up wherever it has no mark."""
    piles = [card_words(line.text) for line in lines]
    unmarked = [n for n, pile in enumerate(piles) if BAR not in pile and not position.down[n]]
    deals = deals_made(position.stock)
    by_case = has_lower_case_marks([piles[n] for n in unmarked]) and all(
        _breaks(position.columns[n][face_down_count(piles[n], FaceDown.LOWER_CASE) :]) <= deals
        for n in unmarked
    )
    # In a file with no mark at all, any card that is out of order may be a face-down one.
    allowed = deals if by_case or len(unmarked) < COLUMNS else 0
    disordered = [n for n in unmarked if _breaks(position.columns[n]) > allowed]
    if by_case == bool(disordered):
        return FaceDown.LOWER_CASE if by_case else FaceDown.NONE
    cause = "lower case may or may not be a mark"
    if disordered:
        line = lines[disordered[0]].number
        cause = f"line {line}: column {disordered[0]} is out of order, and has no mark"
    raise Ambiguous(
        f"{cause}. Which cards are face down? Put them in brackets, like [9S], or say "
        "--face-down none, --face-down lower-case or --face-down all-but-top",
        FaceDown,
    )


def _breaks(cards: Sequence[Card]) -> int:
    return sum(RANK[under] != RANK[over] + 1 for under, over in pairwise(cards))


def _is_lower(word: str) -> bool:
    return word[-1:].islower()
