"""Reads a position from decoded JSON, filling in what was left out and checking the rest."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations_with_replacement
from typing import Final, NamedTuple

from spider.cards import (
    COLUMNS,
    DECK_SIZE,
    HIDDEN,
    RANK,
    RANKS,
    RUN_LENGTH,
    RUNS_TO_WIN,
    SUIT_COUNTS,
    SUITS,
    Card,
    deck,
)
from spider.errors import BadInput, WrongDeck
from spider.position import Position
from spider.words import joined, say, say_counted

OPEN_RUNS: Final = say("the hidden cards leave open which suits were lifted off; give the runs")


def read_position(data: object, *, allow_hidden: bool = False) -> Position:
    """The position that a JSON object describes. Raises `BadInput`, naming the cause.

    `down` defaults to all but each top card, `suits` to the smallest count that fits and `runs` to
    the missing suits. With `allow_hidden`, face-down and stock cards may be `??`.
    """
    if not isinstance(data, dict):
        raise BadInput(say("a position is a JSON object with columns and stock"))
    listed = data.get("columns")
    if not isinstance(listed, list) or len(listed) != COLUMNS:
        raise BadInput(say("columns must be a list of ten lists of cards"))
    columns = tuple(
        _cards(cards, say("column %(index)s", index=index), allow_hidden)
        for index, cards in enumerate(listed)
    )
    stock = _cards(data.get("stock", []), say("the stock"), allow_hidden)
    down = _down(data.get("down"), columns)
    suits, runs = _fit_deck(
        Counter(chain(stock, *columns)), data.get("suits"), _runs(data.get("runs"))
    )
    if len(stock) % COLUMNS:
        raise BadInput(
            say_counted(
                "the stock has %(count)s card; it must be a multiple of ten",
                "the stock has %(count)s cards; it must be a multiple of ten",
                len(stock),
            )
        )
    return Position(suits, columns, down, stock, runs)


def _cards(value: object, place: str, allow_hidden: bool) -> tuple[Card, ...]:
    if not isinstance(value, list):
        raise BadInput(say("%(place)s must be a list of cards", place=place))
    cards = tuple(
        card.upper() if isinstance(card, str) and card.isascii() else "" for card in value
    )
    for index, card in enumerate(cards):
        if card == HIDDEN and not allow_hidden:
            raise BadInput(
                say(
                    "%(place)s has a hidden card (??), but every card must be known here",
                    place=place,
                )
            )
        if card != HIDDEN and card not in RANK:
            given = value[index]
            shown = (
                ascii(given[:12]) if isinstance(given, str) else say("item %(index)s", index=index)
            )
            raise BadInput(
                say(
                    "%(place)s: %(text)s is not a card; write rank then suit, like TH",
                    place=place,
                    text=shown,
                )
            )
    return cards


def _down(value: object, columns: Sequence[tuple[Card, ...]]) -> tuple[int, ...]:
    most = [max(len(cards) - 1, 0) for cards in columns]
    if value is None:
        value = most
    if not isinstance(value, list) or [type(count) for count in value] != [int] * COLUMNS:
        raise BadInput(say("down must be a list of ten whole numbers"))
    for index, count in enumerate(value):
        if not 0 <= count <= most[index]:
            raise BadInput(
                say(
                    "column %(index)s can have 0 to %(most)s face-down cards: its top is face up",
                    index=index,
                    most=most[index],
                )
            )
        if HIDDEN in columns[index][count:]:
            raise BadInput(
                say("column %(index)s has a hidden card (??) among its face-up cards", index=index)
            )
    return tuple(value)


def _runs(value: object) -> tuple[str, ...] | None:
    if value is None:
        return None
    letters = [*SUITS, *SUITS.lower()]
    if not isinstance(value, list) or len(value) > RUNS_TO_WIN:
        raise BadInput(say("runs must list at most eight suits"))
    if any(suit not in letters for suit in value):
        raise BadInput(say("runs must list suits, each S, H, D or C"))
    return tuple(suit.upper() for suit in value)


class _Fit(NamedTuple):
    """One guess at a position's suit count and runs, and how far its cards are from that deck."""

    suits: int
    runs: tuple[str, ...]
    surplus: Counter[Card]
    missing: Counter[Card]
    faults: int


def _fit_deck(
    cards: Counter[Card], suits: object, runs: tuple[str, ...] | None
) -> tuple[int, tuple[str, ...]]:
    if suits is not None and (type(suits) is not int or suits not in SUIT_COUNTS):
        raise BadInput(say("suits must be 1, 2 or 4"))
    fits = [
        _compare(cards, count, guess)
        for count in ([suits] if isinstance(suits, int) else SUIT_COUNTS)
        for guess in ([runs] if runs is not None else _possible_runs(cards.total(), count))
    ]
    best = min(fits, key=lambda fit: fit.faults)
    if best.faults:
        raise WrongDeck(_describe(best, cards[HIDDEN]), best.suits, best.surplus, best.missing)
    if sum(fit.suits == best.suits and not fit.faults for fit in fits) > 1:
        raise BadInput(OPEN_RUNS)
    return best.suits, best.runs


def _possible_runs(cards: int, suits: int) -> Iterable[tuple[str, ...]]:
    lifted = max(0, DECK_SIZE - cards) / RUN_LENGTH
    for count in range(math.floor(lifted), math.ceil(lifted) + 1):
        yield from combinations_with_replacement(SUITS[:suits], count)


def _compare(cards: Counter[Card], suits: int, runs: tuple[str, ...]) -> _Fit:
    present = cards + Counter(rank + suit for suit in runs for rank in RANKS)
    hidden = present.pop(HIDDEN, 0)
    whole = Counter(deck(suits))
    surplus, missing = present - whole, whole - present
    # People leave cards out more often than they add them, so a surplus is the less likely guess.
    faults = 2 * surplus.total() + abs(missing.total() - hidden)
    return _Fit(suits, runs, surplus, missing, faults)


def _describe(fit: _Fit, hidden: int) -> str:
    def names(cards: Counter[Card]) -> str:
        return ", ".join(card if n == 1 else f"{card} ({n})" for card, n in sorted(cards.items()))

    faults = [say("surplus %(cards)s", cards=names(fit.surplus))] if fit.surplus else []
    if not hidden and fit.missing:
        faults.append(say("missing %(cards)s", cards=names(fit.missing)))
    elif hidden and fit.missing.total() - fit.surplus.total() != hidden:
        unseen = fit.missing.total() - fit.surplus.total()
        faults.append(
            say(
                "%(hidden)s cards are hidden (??), but the deck leaves %(left)s",
                hidden=hidden,
                left=max(unseen, 0),
            )
        )
    found = joined(*faults, between="; ")
    return say_counted(
        "the cards do not make up a %(count)s-suit deck: %(faults)s",
        "the cards do not make up a %(count)s-suit deck: %(faults)s",
        fit.suits,
        faults=found,
    )
