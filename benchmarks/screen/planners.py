"""Strong simulated honest players, who plan with the solver over what they have seen.

A planner looks through the stock, and remembers every card that its game shows. It guesses the
rest many times, solves each guess, and plays the opening that does best across other guesses, up
to the next new card. It is given only views, and counts its effort in positions.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

import spider
from spider import DEAL, UNDO, Position
from spider.cards import COLUMNS, HIDDEN, RANK, RANKS, Card, deck
from spider.solver.attempt import attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.plans import varied_plan
from spider.solver.solution import Line

#: The beams' width for trying an opening, by suit count. Those that propose one are wider.
TRIAL_WIDTH: Final = {1: 8, 2: 20, 4: 40}
PROPOSING: Final = 3
#: How many guesses propose an opening, and how many try them in each round. Half then drop out.
PROPOSALS: Final = 6
TRIALS_A_ROUND: Final = 3
#: A guess that the beam cannot win counts as this many moves more than the longest win.
LOSS_MOVES: Final = 25
#: Before it goes back or resigns, it tries this many guesses with a beam this wide.
RESCUES: Final = 3
RESCUE_WIDTH: Final = 400
#: Once every card is known, it takes the shortest of this many beams of that width.
POLISHES: Final = 5


@dataclass(frozen=True, slots=True)
class Habits:
    """How a planner uses undo."""

    #: How many deals it looks at before its first move.
    deals_seen: int = 5
    #: Whether it goes back when it finds no way to win.
    retries: bool = True
    #: How many other openings it plays and takes back, to see their cards, before it chooses.
    peeks: int = 0
    #: Whether it takes an opening back, and thinks again, if the new card has nowhere to go.
    picky: bool = False
    #: It goes back by up to this many moves whenever a shorter win seems to begin there.
    revises: int = 0
    #: Once it has seen this many face-down cards, it undoes everything and plays again.
    restarts_at: int | None = None
    #: Multiplies its proposals and its trials.
    effort: int = 1


class Memory:
    """The cards that a game has shown, by where they lay at its start."""

    def __init__(self, view: Position) -> None:
        self._first_down = view.down
        self.turned: dict[tuple[int, int], Card] = {}
        #: By how many cards lie beneath each in the stock.
        self.stock: dict[int, Card] = {}

    def note_turned(self, view: Position) -> None:
        for column, (cards, down) in enumerate(zip(view.columns, view.down, strict=True)):
            if cards and down < self._first_down[column]:
                self.turned.setdefault((column, down), cards[down])

    def note_dealt(self, view: Position) -> None:
        """After a deal that lifted no run."""
        for column, cards in enumerate(view.columns):
            self.stock[len(view.stock) + COLUMNS - 1 - column] = cards[-1]

    def recall(self, view: Position) -> Position:
        """The view, with every remembered card in its place."""
        columns = tuple(
            (*(self.turned.get((column, row), HIDDEN) for row in range(down)), *cards[down:])
            for column, (cards, down) in enumerate(zip(view.columns, view.down, strict=True))
        )
        stock = tuple(self.stock.get(left, HIDDEN) for left in reversed(range(len(view.stock))))
        return replace(view, columns=columns, stock=stock)


class _Opening(NamedTuple):
    """Play from after `kept` of the game's moves, up to a new card or the win."""

    kept: int
    line: Line


def planned_game(start: Position, habits: Habits, seed: int) -> spider.Game:
    game = spider.Game(start)
    _Planner(game, habits, random.Random(seed)).play()
    return game


class _Planner:
    def __init__(self, game: spider.Game, habits: Habits, dice: random.Random) -> None:
        self._game, self._habits, self._dice = game, habits, dice
        #: The view before each move that is kept, and after the last.
        self._views = [game.view()]
        self._memory = Memory(game.view())
        self._suits = game.view().suits

    def play(self) -> None:
        for _ in range(self._habits.deals_seen):
            self._follow(_Opening(self._kept, (DEAL,)))
            self._memory.note_dealt(self._views[-1])
        self._follow(_Opening(0, ()))
        restarts_at = self._habits.restarts_at
        while not self._game.won:
            if restarts_at is not None and len(self._memory.turned) >= restarts_at:
                restarts_at = None
                self._follow(_Opening(0, ()))
            if self._habits.peeks:
                self._peek()
            if not (openings := self._proposals() or self._rescue()):
                return
            self._follow(opening := self._best(openings))
            if self._habits.picky and self._is_stuck_card():
                self._follow(_Opening(opening.kept, ()))

    @property
    def _kept(self) -> int:
        return len(self._views) - 1

    def _follow(self, opening: _Opening) -> None:
        for move in (*[UNDO] * (self._kept - opening.kept), *opening.line):
            self._game.play(move)
            if move is UNDO:
                self._views.pop()
            else:
                self._views.append(self._game.view())
                self._memory.note_turned(self._views[-1])

    def _peek(self) -> None:
        kept = self._kept
        for _ in range(self._habits.peeks):
            known = self._memory.recall(self._views[kept])
            if not known.fully_known and (opening := self._propose(kept)):
                self._follow(opening)
                self._follow(_Opening(kept, ()))

    def _is_stuck_card(self) -> bool:
        """Whether the last move turned a card that cannot go onto another."""
        view, turned = self._views[-1], self._game.steps[-1].turned
        tops = {RANK[cards[-1]] for cards in view.columns if cards}
        return any(RANK[view.columns[column][-1]] + 1 not in tops for column in turned)

    def _proposals(self) -> list[_Opening]:
        places = [self._kept] * PROPOSALS * self._habits.effort
        if self._habits.revises:
            places += [max(self._kept - self._dice.randint(1, self._habits.revises), 0)] * 3
        return list(dict.fromkeys(filter(None, map(self._propose, places))))

    def _propose(self, kept: int) -> _Opening | None:
        known = self._memory.recall(self._views[kept])
        guess = _guess(known, self._dice.random())
        if known.fully_known:
            line = _short_win(guess, RESCUE_WIDTH // 2, self._dice.randrange(1000))
        else:
            line = _short_win(guess, PROPOSING * TRIAL_WIDTH[self._suits])
        return _Opening(kept, _until_new_card(known, guess, line)) if line else None

    def _rescue(self) -> list[_Opening]:
        """Any way to win at all, from here or from ever further back."""
        kept, back = self._kept, 8
        while True:
            known = self._memory.recall(self._views[kept])
            for variation in range(RESCUES):
                guess = _guess(known, self._dice.random())
                layout = encode_position(guess)
                weights = varied_plan("hard", len(layout.stock), variation)
                if line := attempt(layout, weights, RESCUE_WIDTH, Deadline(math.inf)).line:
                    return [_Opening(kept, _until_new_card(known, guess, line))]
            if not (self._habits.retries and kept):
                return []
            kept, back = max(kept - back, 0), 2 * back

    def _best(self, openings: list[_Opening]) -> _Opening:
        totals = dict.fromkeys(openings, 0)
        while len(openings) > 1:
            for _ in range(TRIALS_A_ROUND * self._habits.effort):
                luck = self._dice.random()
                lengths = [self._length(opening, luck) for opening in openings]
                lost = max(filter(None, lengths), default=0) + LOSS_MOVES
                for opening, length in zip(openings, lengths, strict=True):
                    totals[opening] += length or lost
            openings = sorted(openings, key=totals.__getitem__)[: (len(openings) + 1) // 2]
        return openings[0]

    def _length(self, opening: _Opening, luck: float) -> int | None:
        """Of the whole game, if this opening leads to a win against one guess."""
        position = _guess(self._memory.recall(self._views[opening.kept]), luck)
        for move in opening.line:
            position, _ = spider.play(position, move)
        played = opening.kept + len(opening.line)
        if position.won:
            return played
        rest = _short_win(position, TRIAL_WIDTH[self._suits])
        return played + len(rest) if rest else None


def _guess(known: Position, luck: float) -> Position:
    """With the unseen cards dealt into the unknown places. The same luck deals them alike."""
    unseen = Counter(deck(known.suits))
    unseen.subtract(card for cards in (*known.columns, known.stock) for card in cards)
    unseen.subtract(rank + suit for suit in known.runs for rank in RANKS)
    pool = list(unseen.elements())
    random.Random(luck).shuffle(pool)

    def filled(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(pool.pop() if card == HIDDEN else card for card in cards)

    return replace(known, columns=tuple(map(filled, known.columns)), stock=filled(known.stock))


def _short_win(position: Position, width: int, variation: int = 0) -> Line | None:
    layout, style = encode_position(position), f"short-{position.suits}"
    weights = varied_plan(style, len(layout.stock), variation)
    return attempt(layout, weights, width, Deadline(math.inf), shortest=True).line


def _until_new_card(known: Position, guess: Position, line: Line) -> Line:
    for played, move in enumerate(line, 1):
        guess, step = spider.play(guess, move)
        dealt = known.stock[: len(known.stock) - len(guess.stock)]
        turned = (known.columns[column][guess.down[column]] for column in step.turned)
        if HIDDEN in dealt or HIDDEN in turned:
            return line[:played]
    return line
