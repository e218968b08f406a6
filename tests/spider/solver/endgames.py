"""Small positions, and a brute force on the engine alone that says whether they can be won."""

import heapq
import random
from itertools import chain, pairwise

import spider
from benchmarks.solver_deals import tower
from spider.cards import COLUMNS, NEXT_IN_RUN, RANKS
from spider.solver import solve


def table(*columns, stock="", down=None):
    """A position from columns such as "KS QS". Unless `down` is given, all cards are face up."""
    cards = [column.split() for column in columns] + [[]] * (COLUMNS - len(columns))
    down = [*(down or []), *[0] * COLUMNS][:COLUMNS]
    return spider.read_position({"columns": cards, "down": down, "stock": stock.split()})


def run(suit, high="K", low="A"):
    ranks = RANKS[RANKS.index(low) : RANKS.index(high) + 1]
    return " ".join(rank + suit for rank in reversed(ranks))


def endgame(seed):
    """A position with few ways on, of one of four kinds."""
    chance = random.Random(seed)
    return [scattered, jammed, nearly_won, stacked][seed % 4](chance, chance.choice([1, 2, 4]))


def scattered(chance, suits):
    """Four or five suits cut into pieces, with the kings and aces on top."""
    pieces = []
    for suit in chance.sample(list("SHDC"[:suits]) * (8 // suits), chance.choice([4, 5])):
        for card in run(suit).split():
            if card[0] in "KQA" or chance.random() < 0.6:
                pieces.append([])
            pieces[-1].append(card)
    chance.shuffle(pieces)
    pieces.sort(key=lambda piece: piece[0][0] in "KA")
    columns = [list(chain(*pieces[column::COLUMNS])) for column in range(COLUMNS)]
    down = [chance.randrange(len(column)) for column in columns]
    return spider.read_position({"suits": suits, "columns": columns, "down": down})


def jammed(chance, suits):
    """A whole deck with one deal to come, and most of its kings and aces on top or in that deal."""
    cards = spider.deck(suits)
    chance.shuffle(cards)
    cards.sort(key=lambda card: card[0] in "KA")
    buried, upper = cards[:-22], chance.sample(cards[-22:], 22)
    laid, stock = buried + upper[COLUMNS:], upper[:COLUMNS]
    columns = [laid[column::COLUMNS] for column in range(COLUMNS)]
    return spider.read_position({"columns": columns, "stock": stock})


def nearly_won(chance, suits):
    start = spider.deal(suits, chance.randint(100_001, 999_999))
    return spider.verify(start, solve(start, seconds=60).moves[: -chance.randint(1, 6)]).position


def stacked(chance, suits):
    """Every card in one column, so that nearly every move involves an empty one."""
    return tower(suits, chance.randint(100_001, 999_999))


def brute_force(start, most):
    """Try every legal move of every position. Gives a status and how many positions were met.

    The status is "unknown" past `most` positions. Tidy ones go first, which only finds wins sooner.
    """
    met, waiting = {shape(start)}, [(0, 0, start)]
    while waiting and len(met) <= most:
        *_, position = heapq.heappop(waiting)
        for move in spider.legal_moves(position):
            after, _ = spider.play(position, move)
            if after.won:
                return "solved", len(met)
            if (key := shape(after)) not in met:
                met.add(key)
                heapq.heappush(waiting, (untidiness(after), -len(met), after))
    return "unknown" if waiting else "unsolvable", len(met)


def shape(position):
    """A position, in which the order of the columns counts only while there is a stock."""
    columns = list(zip(position.columns, position.down, strict=True))
    return position.stock, tuple(columns if position.stock else sorted(columns))


def untidiness(position):
    pairs = (pair for column in position.columns for pair in pairwise(["", *column]))
    gaps = sum(2 - (not below) for below, card in pairs if NEXT_IN_RUN.get(below) != card)
    return gaps + position.face_down + 3 * len(position.stock)


def dead_end():
    """Nothing can move: every top card is a king or an ace, and no column is empty."""
    tops = ["KS"] * 5 + ["AS"] * 5
    buried = run("S", "Q", "2").split() * 5
    return table(
        *(" ".join([*buried[column::COLUMNS], top]) for column, top in enumerate(tops)),
        down=[5] * 5 + [4] * 5,
    )


def one_trap():
    """Winnable, until `0-1` finishes a run and leaves too few cards to fill the columns."""
    return table("AS", run("S", "K", "2"), "KS", "QS", "JS", stock=run("S", "T"))


def wins(position, moves):
    verdict = spider.verify(position, moves)
    return verdict.valid and verdict.won
