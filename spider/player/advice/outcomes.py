"""What could follow a move that turns a card up or deals, for a player who knows only so much."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import Final

from spider.cards import COLUMNS, HIDDEN, RANK, RANKS, Card, deck
from spider.notation import DEAL, Move
from spider.position import Position
from spider.rules import play

#: How many draws stand for a move that shows several new cards at once.
SAMPLES: Final = 40


def outcomes(table: Position, move: Move) -> Counter[Position]:
    """The positions that could follow a move from a known position, each with its weight.

    A remembered card is taken to be where it was seen. One new card is tried as every rank that it
    could be, each in a suit drawn by chance. All moves from one known position get the same draws.
    """
    unseen, after = never_seen(table), play(table, move)[0]
    new_cards = _gaps(after)
    if not new_cards:
        return Counter([after])
    if len(new_cards) == 1:
        return Counter({_filled(after, [card]): copies for card, copies in _one_a_rank(unseen)})
    return Counter(_drawn(table, move, cards) for cards in _draws(unseen))


def is_foreseen(table: Position, move: Move) -> bool:
    """Whether the move shows no card for the first time."""
    return not _gaps(play(table, move)[0])


def never_seen(known: Position) -> Counter[Card]:
    seen = Counter(known.stock)
    for cards in known.columns:
        seen.update(cards)
    seen.update(rank + suit for suit in known.runs for rank in RANKS)
    return Counter(deck(known.suits)) - seen


def _one_a_rank(unseen: Counter[Card]) -> Iterator[tuple[Card, int]]:
    """For each rank, one of its unseen cards, and how many it has."""
    cards = sorted(unseen.elements())
    random = Random("".join(cards))
    for _, alike in groupby(cards, RANK.get):
        yield random.choice(copies := list(alike)), len(copies)


def _draws(unseen: Counter[Card]) -> list[list[Card]]:
    """Orders of the unseen cards. Each shuffle is cut at several places, so that every card comes
    first about equally often, which steadies the mean."""
    cards = sorted(unseen.elements())
    random = Random("".join(cards))
    draws: list[list[Card]] = []
    while len(draws) < SAMPLES:
        random.shuffle(cards)
        cuts = range(0, max(1, len(cards) - COLUMNS + 1), COLUMNS)
        draws += [cards[cut:] + cards[:cut] for cut in cuts]
    return draws[:SAMPLES]


def _drawn(table: Position, move: Move, cards: list[Card]) -> Position:
    if move is DEAL and table.stock[0] == HIDDEN:
        # The cards go in before the deal, because one of them may finish a run.
        table = replace(table, stock=(*cards[:COLUMNS], *table.stock[COLUMNS:]))
        cards = cards[COLUMNS:]
    return _filled(play(table, move)[0], cards)


def _gaps(position: Position) -> list[int]:
    """The columns whose top card has come into sight for the first time."""
    return [place for place, cards in enumerate(position.columns) if cards[-1:] == (HIDDEN,)]


def _filled(position: Position, cards: list[Card]) -> Position:
    columns = list(position.columns)
    for place, card in zip(_gaps(position), cards, strict=False):
        columns[place] = (*columns[place][:-1], card)
    return replace(position, columns=tuple(columns))
