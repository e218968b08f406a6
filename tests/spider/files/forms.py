"""Real games, and the forms in which people and programs write their positions and moves."""

import json
import random
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise, zip_longest

import spider
from spider import solver
from spider.cards import RANK, pretty


@cache
def won_game(suits, number):
    start = spider.deal(suits, number)
    solution = solver.solve(start, seconds=600)
    return start, list(solution.moves)


def real_positions(count, seed):
    """Positions from anywhere in won games."""
    choose = random.Random(seed)
    for _ in range(count):
        start, moves = won_game(choose.choice([1, 2, 4]), choose.randint(1, 6))
        yield spider.verify(start, moves[: choose.randrange(len(moves))]).position


def real_move_lists(count, seed):
    """Stretches of won games, each with its first position. Short ones prove the least."""
    choose = random.Random(seed)
    for _ in range(count):
        start, moves = won_game(choose.choice([1, 2, 4]), choose.randint(1, 6))
        first = choose.choice([0, choose.randrange(len(moves))])
        game = spider.Game(spider.verify(start, moves[:first]).position)
        game.play_all(moves[first : first + choose.choice([1, 2, 3, 5, 10, 40])])
        yield game.start, game.moves


#: How a face-down card is written. Those of a view are `??` and its like.
MARKS = {
    "brackets": lambda card: f"[{card}]",
    "symbols in brackets": lambda card: f"[{pretty(card)}]",
    "lower case": str.lower,
    "no mark": str,
    "??": lambda _: "??",
    "--": lambda _: "--",
    "##": lambda _: "##",
}
VIEWS = ("??", "--", "##")


def _rows(columns):
    top_row_is_full = [cards or ["-"] for cards in columns]
    return list(zip_longest(*top_row_is_full, fillvalue=""))


def _aligned(rows, side="<", width=6):
    return ["".join(f"{cell:{side}{width}}" for cell in row).rstrip() for row in rows]


def _collapsed(lines):
    return [re.sub(r"\s+", " ", line) for line in lines]


def _headed(rows):
    return [[str(n) for n in range(1, 11)], *rows]


def _unfilled(columns):
    return list(zip_longest(*columns, fillvalue=""))


def _lines(columns):
    return [" ".join(cards) or "-" for cards in columns]


#: Those that lose nothing come first.
WHOLE_LAYOUTS = {
    "columns": _lines,
    "numbered columns": lambda c: [f"{n}: {line}" for n, line in enumerate(_lines(c), 1)],
    "right-aligned columns": lambda c: [f"{line:>160}" for line in _lines(c)],
    "rows": lambda c: _aligned(_rows(c)),
    "right-aligned rows": lambda c: _aligned(_rows(c), ">"),
    "rows under a heading": lambda c: _aligned(_headed(_unfilled(c))),
    "numbered rows": lambda c: _aligned([str(n), *row] for n, row in enumerate(_rows(c), 1)),
    "CSV": lambda c: [",".join(row) for row in _unfilled(c)],
    "tabs": lambda c: ["\t".join(row) for row in _rows(c)],
    "Markdown": lambda c: [f"| {' | '.join(row)} |" for row in _unfilled(c)],
    "dots for gaps": lambda c: [" ".join(x or "." for x in row).rstrip(". ") for row in _rows(c)],
}
LAYOUTS = WHOLE_LAYOUTS | {
    "collapsed rows": lambda c: _collapsed(_aligned(_rows(c))),
    "collapsed rows with no dashes": lambda c: _collapsed(_aligned(_unfilled(c))),
    "collapsed and trimmed under a heading": lambda c: [
        line.strip() for line in _collapsed(_aligned(_headed(_unfilled(c))))
    ],
    "CSV without its empty cells": lambda c: [",".join(filter(None, row)) for row in _rows(c)],
    "trimmed tabs": lambda c: ["\t".join(row).rstrip() for row in _rows(c)],
    "merged tabs": lambda c: [re.sub("\t+", "\t", "\t".join(row)) for row in _rows(c)],
}


def _is_in_order(position):
    pairs = (pair for cards in position.columns for pair in pairwise(cards))
    return all(RANK[under] == RANK[over] + 1 for under, over in pairs)


def typed_position(position, layout, mark):
    """The text, and the position that it stands for."""
    shown = position.view() if mark in VIEWS else position
    if mark == "no mark" and _is_in_order(position):
        # This is the very text of the same table with every card face up.
        shown = replace(position, down=(0,) * 10)
    spell = pretty if mark.startswith("symbols") else str
    columns = [
        [*map(MARKS[mark], cards[:down]), *map(spell, cards[down:])]
        for cards, down in zip(shown.columns, shown.down, strict=True)
    ]
    stock = len(shown.stock) if mark in VIEWS else " ".join(shown.stock) or "-"
    ending = [f"stock: {stock}", f"runs: {' '.join(shown.runs) or '-'}"]
    return "\n".join([f"suits: {shown.suits}", *LAYOUTS[layout](columns), *ending]), shown


#: A heading, a shift and a deal. `n` numbers the move, and `c` counts its cards.
SPELLINGS = {
    "words": ("", "move {c} cards from {f} to {t}", "deal"),
    "arrows": ("", "{f} -> {t} x{c}", "D"),
    "count last": ("", "{f} {t} {c}", "D"),
    "count first": ("", "{c} {f} {t}", "D"),
    "numbered triples": ("", "{n},{f},{t},{c}", "{n},deal"),
    "bracketed counts": ("", "{f} to {t} ({c})", "deal"),
    "no counts": ("", "{f} to {t}", "deal"),
    "numbered pairs": ("", "{n},{f},{t}", "{n},deal"),
    "numbered sheet with no counts": ("Move,From,To", "{n},{f},{t}", "{n},deal,"),
    "titled": ("Meine Partie", "{f} to {t} x{c}", "deal"),
    "sheet": ("From,To,Count", "{f},{t},{c}", "deal,,"),
    "numbered sheet": ("Move;To;From;Cards;Remarks", '{n};{t};{f};{c},0;"a; b"', "{n};deal;;;"),
    "sheet with an unknown heading": ("From,To,Anzahl", "{f},{t},{c}", "D,,"),
    "Markdown": ("| From | To | Count |\n|---|---|---|", "| {f} | {t} | {c} |", "| deal | | |"),
}


def moves_meant(moves, spelling):
    """A shift with no count takes the whole run to an empty column."""
    has_counts = "{c}" in SPELLINGS[spelling][1]
    return [str(move) if has_counts else str(move).partition("x")[0] for move in moves]


def typed_moves(moves, spelling, first_column):
    heading, shift, deal = SPELLINGS[spelling]
    lines = [
        shift.format(n=n, f=move.source + first_column, t=move.target + first_column, c=move.count)
        if isinstance(move, spider.Shift)
        else deal.format(n=n)
        for n, move in enumerate(moves, 1)
    ]
    return "\n".join([heading, *lines])


#: Lists in our notation, which need no option.
OUR_LISTS = {
    "spaces": " ".join,
    "JSON": json.dumps,
    "numbered": lambda moves: "\n".join(f"{n}. {move}" for n, move in enumerate(moves, 1)),
    "numbered at the end": lambda moves: "\n".join(f"{m} ({n})" for n, m in enumerate(moves, 1)),
    "titled": lambda moves: "\n".join(["Spider, 2 suits", *moves]),
    "sheet": lambda moves: "\n".join(["Nr,Zug", *(f"{n},{m}" for n, m in enumerate(moves, 1))]),
}
