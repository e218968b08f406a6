"""Views and moves as the numbers that a learner sees."""

from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spider.cards import COLUMNS, HIDDEN, RANK, RUN_LENGTH, RUNS_TO_WIN, SUITS
from spider.errors import BadInput
from spider.notation import DEAL, Move, Shift, parse_move
from spider.position import Position

Observation: TypeAlias = dict[str, NDArray[np.int8]]

DEALS: Final = 5
MOST_DOWN: Final = 5
#: A column's first face-up card, and each that is dealt to it, can head 13 cards in sequence.
MOST_FACE_UP: Final = (1 + DEALS) * RUN_LENGTH

#: A card is `13 * suit + rank`, with suits from 0 and ranks from 1. No card is 0.
CODES: Final = {card: RUN_LENGTH * SUITS.index(card[1]) + rank for card, rank in RANK.items()}
_CARDS = {code: card for card, code in CODES.items()}

#: The actions before it are `(source * 10 + target) * 13 + count - 1`.
DEAL_ACTION: Final = COLUMNS * COLUMNS * RUN_LENGTH
ACTIONS: Final = DEAL_ACTION + 1

#: The shape of each part of an observation, and its highest value.
PARTS: Final = {
    "cards": ((COLUMNS, MOST_FACE_UP), len(CODES)),
    "down": ((COLUMNS,), MOST_DOWN),
    "deals": ((1,), DEALS),
    "runs": ((len(SUITS),), RUNS_TO_WIN),
}


def observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        {name: spaces.Box(0, most, shape, np.int8) for name, (shape, most) in PARTS.items()}
    )


def observation_of(position: Position) -> Observation:
    """What a player sees. Each row of `cards` has a column's face-up cards, the top one first."""
    cards = np.zeros((COLUMNS, MOST_FACE_UP), np.int8)
    for row, column, down in zip(cards, position.columns, position.down, strict=True):
        row[: len(column) - down] = [CODES[card] for card in reversed(column[down:])]
    return {
        "cards": cards,
        "down": np.array(position.down, np.int8),
        "deals": np.array([len(position.stock) // COLUMNS], np.int8),
        "runs": np.array([position.runs.count(suit) for suit in SUITS], np.int8),
    }


def view_of(observation: Observation, suits: int) -> Position:
    """The view that one game's observation shows, with its runs in `SHDC` order."""
    down = tuple(observation["down"].tolist())
    columns = tuple(
        (HIDDEN,) * hidden + tuple(_CARDS[code] for code in reversed(row) if code)
        for row, hidden in zip(observation["cards"].tolist(), down, strict=True)
    )
    stock = (HIDDEN,) * COLUMNS * int(observation["deals"][0])
    runs = zip(SUITS, observation["runs"].tolist(), strict=True)
    return Position(suits, columns, down, stock, tuple("".join(suit * n for suit, n in runs)))


def action_of(move: Move | str) -> int:
    """The action for a deal, or for a move with its count. Raises `BadInput` for any other."""
    move = parse_move(move)
    if move is DEAL:
        return DEAL_ACTION
    if not isinstance(move, Shift) or move.count is None:
        raise BadInput(f"{move} is no action; an action is D, or a move with its count")
    return (move.source * COLUMNS + move.target) * RUN_LENGTH + move.count - 1


def move_of(action: int | np.integer) -> Move:
    """Raises `BadInput`."""
    number = np.asarray(action)
    if number.shape or number.dtype.kind not in "iu" or not 0 <= number < ACTIONS:
        raise BadInput(f"an action is a whole number from 0 to {ACTIONS - 1}")
    if number == DEAL_ACTION:
        return DEAL
    columns, extra_cards = divmod(int(number), RUN_LENGTH)
    source, target = divmod(columns, COLUMNS)
    return Shift(source, target, extra_cards + 1)
