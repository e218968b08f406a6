"""Runs the compiled search on a view, and reads off what it found."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from spider.cards import COLUMNS, DECK_SIZE, RANK, RUN_LENGTH, SUITS
from spider.notation import Shift
from spider.position import Position
from spider.puzzles.goals import GOALS
from spider.puzzles.kernels.piles import FLOORS, PILE, SUIT_STEP, Array
from spider.puzzles.kernels.search import MOST_MOVES, MOST_OPENINGS, TABLE, explore
from spider.puzzles.proof import Proof

_CODES: Final = {card: rank + SUIT_STEP * SUITS.index(card[1]) for card, rank in RANK.items()}
_BITS: Final = {goal: 1 << place for place, goal in enumerate(GOALS)}

_FIRST_TABLES: Final = 2_000
_PROMISING_DEPTH: Final = 5
#: In four suits a run is seldom in sight, so it is worth more searching.
_PROMISING_DEPTH_FOR_RARE_RUN: Final = 3
_MOST_TABLES: Final = 30_000


@dataclass(frozen=True, slots=True)
class Survey:
    """The tables that moves lead to from `view`, the nearest first, and all up to `depth` moves."""

    view: Position
    tables: Array
    depth: int

    def meets(self, goal: str) -> Array:
        """Which of the tables meet a goal."""
        return self.tables["goals"] & _BITS[goal] != 0

    def line_to(self, index: int) -> list[Shift]:
        line = []
        while index:
            table = self.tables[index]
            line.append(Shift(int(table["source"]), int(table["target"]), int(table["count"])))
            index = int(table["parent"])
        return line[::-1]

    def proof(self, goal: str) -> Proof | None:
        """None if the goal cannot be reached, or lies beyond the search."""
        depths = self.tables["depth"]
        ends = np.flatnonzero(self.meets(goal))
        if not len(ends) or (par := depths[ends[0]]) > self.depth:
            return None
        ends = ends[depths[ends] == par]
        good = int(np.bitwise_or.reduce(self.tables["openings"][ends]))
        openings = [self.line_to(index)[0] for index in np.flatnonzero(depths == 1).tolist()]
        keeping = [move for at, move in enumerate(openings) if good >> min(at, MOST_OPENINGS) & 1]
        tidiest = int(ends[self.tables["disorder"][ends].argmin()])
        searched = int(np.searchsorted(depths, par, side="right"))
        return Proof(self.view, goal, self.line_to(tidiest), openings, keeping, searched)


def survey(view: Position, most: int, least: int = 0) -> Survey:
    """Search about `most` tables at most. Past `least`, it stops once every goal has its par.

    No finished run may lie on the table, as none does after a move.
    """
    rows = np.zeros((COLUMNS, DECK_SIZE + 2), np.int64)
    for row, cards, down in zip(rows, view.columns, view.down, strict=True):
        codes = [min(down, FLOORS - 1), *(_CODES[card] for card in cards[down:])]
        row[: len(codes)] = codes
    tables = np.empty(most + MOST_MOVES, TABLE)
    piles = np.empty(most + DECK_SIZE + MOST_MOVES * RUN_LENGTH, PILE)
    piles[:FLOORS] = 0
    slots = np.zeros(2 << len(tables).bit_length(), np.int32)
    wanted = sum(_BITS[goal] for goal in _conceivable(view))
    size, depth = explore(rows, piles, tables, slots, wanted, least)
    return Survey(view, tables[:size], depth)


def survey_for_puzzles(view: Position, least: int = 0) -> Survey:
    """A small search, and a large one only where the choices are few enough for it to get deep."""
    found = survey(view, _FIRST_TABLES, least)
    if len(found.tables) < _FIRST_TABLES:
        return found
    unproven = [goal for goal in _conceivable(view) if not found.proof(goal)]
    rare = "run" in unproven and view.suits == len(SUITS)
    promising = found.depth >= (_PROMISING_DEPTH_FOR_RARE_RUN if rare else _PROMISING_DEPTH)
    return survey(view, _MOST_TABLES) if unproven and promising else found


def _conceivable(view: Position) -> list[str]:
    """The goals that a look at the cards does not rule out."""
    face_up = {
        card for cards, down in zip(view.columns, view.down, strict=True) for card in cards[down:]
    }
    suits = [card[1] for card in face_up]
    possible = {
        "turn": view.face_down > 0,
        "empty": view.down.count(0) > view.columns.count(()),
        "run": any(suits.count(suit) == RUN_LENGTH for suit in SUITS),
    }
    return [goal for goal in GOALS if possible[goal]]
