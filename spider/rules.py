"""The rules: what may move, what a move does, and how it is taken back.

Everything here works on views too. A card that a move turns up or deals then stays `HIDDEN`, and
nothing can be moved from or onto it.
"""

from dataclasses import dataclass
from typing import Final

from spider.cards import COLUMNS, RANK, RANKS, RUN_LENGTH, Card
from spider.errors import IllegalMove
from spider.notation import DEAL, UNDO, Move, Shift, parse_move
from spider.position import Position
from spider.words import say

TOO_FEW_CARDS: Final = say(
    "Too few cards are left to fill all ten columns for a deal, so undo until there are enough."
)

_FULL_RUN = {suit: tuple(rank + suit for rank in reversed(RANKS)) for suit in "SHDC"}


@dataclass(frozen=True, slots=True)
class Step:
    """A move as it was played, with all that is needed to take it back. It names no card.

    `lifted` lists the columns that lost a finished run and `turned` those where a card was turned
    up, both left to right. A `Shift` here always has its count.
    """

    move: Move
    lifted: tuple[int, ...] = ()
    turned: tuple[int, ...] = ()

    @property
    def reveals(self) -> bool:
        """Whether it showed a card that was face down or in the stock."""
        return self.move is DEAL or bool(self.turned)


def has_too_few_cards(position: Position) -> bool:
    """Whether the stock can never be dealt. No run can be finished either, so only undo helps."""
    return bool(position.stock) and sum(map(len, position.columns)) < COLUMNS


def play(position: Position, move: Move | str) -> tuple[Position, Step]:
    """The position after a move or deal, and its step. Raises `IllegalMove`.

    A position has no past, so `U` is refused here; `Game` keeps the steps and can undo.
    """
    move = parse_move(move)
    if position.won:
        raise IllegalMove("game_over", say("The game is already won."))
    if move is UNDO:
        raise IllegalMove("nothing_to_undo", say("There is no move to undo."))
    columns, stock = list(position.columns), position.stock
    if isinstance(move, Shift):
        count = _checked_count(position, move)
        move = Shift(move.source, move.target, count)
        _carry(columns, move.source, move.target, count)
    else:
        if not stock:
            raise IllegalMove("stock_empty", say("The stock is empty."))
        if not all(columns):
            fill = say("Fill every empty column before dealing.")
            raise IllegalMove(
                "empty_column", TOO_FEW_CARDS if has_too_few_cards(position) else fill
            )
        columns = [(*cards, card) for cards, card in zip(columns, stock, strict=False)]
        stock = stock[COLUMNS:]

    down, runs = list(position.down), position.runs
    lifted, turned = [], []
    for index, cards in enumerate(columns):
        if len(cards) - down[index] >= RUN_LENGTH and _ends_in_full_run(cards):
            runs += (cards[-1][1],)
            columns[index] = cards[:-RUN_LENGTH]
            lifted.append(index)
        if 0 < len(columns[index]) == down[index]:
            down[index] -= 1
            turned.append(index)
    after = Position(position.suits, tuple(columns), tuple(down), stock, runs)
    return after, Step(move, tuple(lifted), tuple(turned))


def take_back(position: Position, step: Step) -> Position:
    """The position before `step`, which must be the step that led to `position`."""
    columns, down, stock = list(position.columns), list(position.down), position.stock
    for index in step.turned:
        down[index] += 1
    kept = len(position.runs) - len(step.lifted)
    for index, suit in zip(step.lifted, position.runs[kept:], strict=True):
        columns[index] += _FULL_RUN[suit]
    if isinstance(step.move, Shift):
        assert step.move.count is not None
        _carry(columns, step.move.target, step.move.source, step.move.count)
    else:
        stock = tuple(cards[-1] for cards in columns) + stock
        columns = [cards[:-1] for cards in columns]
    return Position(position.suits, tuple(columns), tuple(down), stock, position.runs[:kept])


def legal_moves(position: Position) -> list[Move]:
    """Every move that `play` accepts, by source, target and count, then the deal."""
    moves: list[Move] = []
    for source in range(COLUMNS):
        run = position.run_length(source)
        for target in range(COLUMNS):
            if target == source or not run:
                continue
            if not position.columns[target]:
                moves.extend(Shift(source, target, count) for count in range(1, run + 1))
            elif 1 <= (count := _rank_gap(position, source, target)) <= run:
                moves.append(Shift(source, target, count))
    if position.stock and all(position.columns):
        moves.append(DEAL)
    return moves


def score(position: Position, move_count: int) -> int:
    return 500 - move_count + 100 * len(position.runs)


def _checked_count(position: Position, shift: Shift) -> int:
    source, target, count = shift.source, shift.target, shift.count
    if source == target:
        raise IllegalMove("same_column", say("Cards must move to another column."))
    face_up = len(position.columns[source]) - position.down[source]
    if (count or 1) > face_up:
        raise IllegalMove(
            "not_enough_cards", say("Column %(column)s has too few face-up cards.", column=source)
        )
    run = position.run_length(source)
    if (count or 1) > run:
        raise IllegalMove("not_a_run", say("Only a descending run of one suit moves together."))
    if not position.columns[target]:
        return count or run
    fitting = _rank_gap(position, source, target)
    if not 1 <= fitting <= run or count not in (None, fitting):
        raise IllegalMove("wrong_rank", say("Cards go onto a card one rank higher."))
    return fitting


def _rank_gap(position: Position, source: int, target: int) -> int:
    """How many cards of the source's run would fit on the target, were the run long enough."""
    return RANK.get(position.columns[target][-1], 0) - RANK[position.columns[source][-1]]


def _carry(columns: list[tuple[Card, ...]], source: int, target: int, count: int) -> None:
    columns[target] += columns[source][-count:]
    columns[source] = columns[source][:-count]


def _ends_in_full_run(cards: tuple[Card, ...]) -> bool:
    return cards[-RUN_LENGTH:] == _FULL_RUN.get(cards[-1][1])
