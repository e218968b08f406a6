"""The rules, compiled, for many games at once. The tests hold them to the plain engine."""

from typing import Any, Final, TypeAlias

import numpy as np

from spider.cards import COLUMNS, DECK_SIZE, RUN_LENGTH, SUITS
from spider.compiling import inlined, kernel
from spider.gym.encoding import DEAL_ACTION, DEALS, MOST_DOWN, MOST_FACE_UP
from spider.gym.episodes import ILLEGAL_REWARD, RUN_REWARD

#: Type checkers cannot see the fields of a record, so these names only document.
Table: TypeAlias = Any
Array: TypeAlias = Any

_STOCK: Final = DEALS * COLUMNS
_LAID_OUT: Final = DECK_SIZE - _STOCK

#: One game. Each row of `cards` is a column, the buried card first, and `deals` are those left.
TABLE: Final = np.dtype(
    [
        ("cards", np.int8, (COLUMNS, MOST_DOWN + MOST_FACE_UP)),
        ("height", np.int8, COLUMNS),
        ("down", np.int8, COLUMNS),
        ("stock", np.int8, _STOCK),
        ("runs", np.int8, len(SUITS)),
        ("deals", np.int8),
    ]
)


@kernel
def lay_out(tables: Array, games: Array, decks: Array) -> None:
    """Begin each of `games` again, with its row of `decks` as the shuffled deck."""
    for row in range(len(games)):
        table = tables[games[row]]
        for column in range(COLUMNS):
            table.height[column] = 0
        for index in range(_LAID_OUT):
            _put(table, index % COLUMNS, decks[row, index])
        for column in range(COLUMNS):
            table.down[column] = table.height[column] - 1
        for index in range(_STOCK):
            table.stock[index] = decks[row, _LAID_OUT + index]
        for suit in range(len(table.runs)):
            table.runs[suit] = 0
        table.deals = DEALS


@kernel
def play(tables: Array, actions: Array, resting: Array, rewards: Array) -> None:
    """Take each game's action, unless the game is `resting`. Actions must be in range."""
    for game in range(len(tables)):
        if not resting[game]:
            rewards[game] = _play(tables[game], actions[game])


@kernel
def observe(tables: Array, cards: Array, masks: Array, ended: Array) -> None:
    """Fill in each game's face-up cards and legal actions. Both must be all zeros before."""
    for game in range(len(tables)):
        table = tables[game]
        for column in range(COLUMNS):
            height = table.height[column]
            for depth in range(height - table.down[column]):
                cards[game, column, depth] = table.cards[column, height - 1 - depth]
        ended[game] = not _mark_legal(table, masks, game)


@inlined
def _play(table: Table, action: int) -> float:
    if action == DEAL_ACTION:
        if not _can_deal(table):
            return ILLEGAL_REWARD
        first = (DEALS - table.deals) * COLUMNS
        table.deals -= 1
        lifted = 0
        for column in range(COLUMNS):
            _put(table, column, table.stock[first + column])
            lifted += _settle(table, column)
        return RUN_REWARD * lifted
    source, target = divmod(action // RUN_LENGTH, COLUMNS)
    count = action % RUN_LENGTH + 1
    if source == target or count > _run_length(table, source):
        return ILLEGAL_REWARD
    if table.height[target] and _top_rank(table, target) - _top_rank(table, source) != count:
        return ILLEGAL_REWARD
    table.height[source] -= count
    for index in range(count):
        _put(table, target, table.cards[source, table.height[source] + index])
    return RUN_REWARD * (_settle(table, source) + _settle(table, target))


@inlined
def _mark_legal(table: Table, masks: Array, game: int) -> bool:
    """Whether any action is legal."""
    found = _can_deal(table)
    masks[game, DEAL_ACTION] = found
    for source in range(COLUMNS):
        run = _run_length(table, source)
        if not run:
            continue
        rank = _top_rank(table, source)
        for target in range(COLUMNS):
            one_card = (source * COLUMNS + target) * RUN_LENGTH
            if not table.height[target]:
                for extra_cards in range(run):
                    masks[game, one_card + extra_cards] = 1
                found = True
                continue
            count = _top_rank(table, target) - rank
            if 1 <= count <= run:
                masks[game, one_card + count - 1] = 1
                found = True
    return found


@inlined
def _settle(table: Table, column: int) -> int:
    """Lift off a finished run and turn up an uncovered card. Returns how many runs were lifted."""
    lifted = 0
    if _run_length(table, column) == RUN_LENGTH:
        table.height[column] -= RUN_LENGTH
        table.runs[(table.cards[column, table.height[column]] - 1) // RUN_LENGTH] += 1
        lifted = 1
    if 0 < table.height[column] == table.down[column]:
        table.down[column] -= 1
    return lifted


@inlined
def _run_length(table: Table, column: int) -> int:
    face_up = table.height[column] - table.down[column]
    if not face_up:
        return 0
    top = table.height[column] - 1
    # The code after a king's is the next suit's ace.
    longest = min(face_up, RUN_LENGTH + 1 - _top_rank(table, column))
    length = 1
    while (
        length < longest and table.cards[column, top - length] == table.cards[column, top] + length
    ):
        length += 1
    return length


@inlined
def _top_rank(table: Table, column: int) -> int:
    rank: int = (table.cards[column, table.height[column] - 1] - 1) % RUN_LENGTH + 1
    return rank


@inlined
def _can_deal(table: Table) -> bool:
    for column in range(COLUMNS):
        if not table.height[column]:
            return False
    return bool(table.deals)


@inlined
def _put(table: Table, column: int, card: int) -> None:
    table.cards[column, table.height[column]] = card
    table.height[column] += 1
