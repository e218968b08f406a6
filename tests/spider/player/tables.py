"""Positions for the player's tests."""

from hypothesis import strategies as st

import spider
from spider.cards import COLUMNS, DECK_SIZE, HIDDEN, RANKS, RUN_LENGTH, RUNS_TO_WIN

FULL_RUN = " ".join(rank + "S" for rank in reversed(RANKS))


def view_of(*columns, suits=4, deals=0, runs=""):
    """A view from columns such as `"?? 7S"`, padded to ten with empty ones.

    The cards not mentioned lie face down in the last column given.
    """
    cards = [text.split() for text in columns]
    spare = DECK_SIZE - RUN_LENGTH * len(runs) - COLUMNS * deals - sum(map(len, cards))
    cards[-1][:0] = [HIDDEN] * spare
    cards += [[]] * (COLUMNS - len(cards))
    return spider.read_position(
        {
            "suits": suits,
            "columns": cards,
            "down": [column.count(HIDDEN) for column in cards],
            "stock": [HIDDEN] * COLUMNS * deals,
            "runs": list(runs),
        },
        allow_hidden=True,
    )


def after(position, moves):
    game = spider.Game(position)
    game.play_all(moves)
    return game.position


@st.composite
def any_position(draw):
    """A valid, fully known position of any shape: shuffled, or in order and so with full runs."""
    suits = draw(st.sampled_from([1, 2, 4]))
    cards = spider.deck(suits)[::-1]
    lifted = draw(st.integers(0, RUNS_TO_WIN))
    runs = [card[1] for card in cards[: lifted * RUN_LENGTH : RUN_LENGTH]]
    cards = cards[lifted * RUN_LENGTH :]
    if draw(st.booleans()):
        draw(st.randoms(use_true_random=True)).shuffle(cards)
    dealt = COLUMNS * draw(st.integers(0, min(5, len(cards) // COLUMNS)))
    stock, cards = cards[:dealt], cards[dealt:]
    cuts = sorted(draw(st.lists(st.integers(0, len(cards)), min_size=9, max_size=9)))
    columns = [cards[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    down = [draw(st.integers(0, max(len(column) - 1, 0))) for column in columns]
    return spider.read_position(
        {"suits": suits, "columns": columns, "down": down, "stock": stock, "runs": runs}
    )


def with_hidden_cards_reversed(position):
    """The same view, with other cards behind it."""
    hidden = [*position.stock]
    for cards, down in zip(position.columns, position.down, strict=True):
        hidden += cards[:down]
    stock = tuple(hidden.pop() for _ in position.stock)
    columns = tuple(
        (*(hidden.pop() for _ in range(down)), *cards[down:])
        for cards, down in zip(position.columns, position.down, strict=True)
    )
    return spider.Position(position.suits, columns, position.down, stock, position.runs)
