"""Finds the best line from a known position, and weighs any line by what could follow it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import Final, NamedTuple

from spider.coach.appraising import STUCK, Appraiser
from spider.coach.odds import logistic, logit
from spider.coach.outcomes import outcomes
from spider.notation import DEAL, Move
from spider.player import Player
from spider.player.styles import HINT_STYLE, STYLES, Style
from spider.position import Position
from spider.rules import play

#: The positions searched after each outcome: without a better line, and in all.
TRIAL_EFFORT: Final = (200, 2_000)
#: The same once every card is in sight, when only a line that wins counts.
ENDGAME_EFFORT: Final = (20_000, 20_000)
#: With no more outcomes than this, the first glance adds nothing to the trials.
FEW_OUTCOMES: Final = 3
#: The weight of the trials in a line's value; the rest stays with the first glance.
TURN_TRUST: Final = 0.75
DEAL_TRUST: Final = 0.5

# In log-odds of winning.
#: A second opinion that seems this far behind the expert's is not tried.
CONTENDING: Final = 0.05
#: Of two lines that are about as good, the shorter is easier to learn from.
MOVE_COST: Final = 0.002

#: The search cannot use a remembered card. These erratic players widen the field of lines, so that
#: the trials, which can, have some that lead to it and some that avoid it.
_SCOUT: Final = replace(STYLES["club"], whim=0.6)
_SCOUTS: Final = 3
#: A choice is as difficult as these players' lines are bad. None counts as more than `_WORST`.
_CARELESS: Final = Style(nodes=60, patience=2_000, whim=0.5)
_CARELESS_PLAYERS: Final = 4
_WORST: Final = 3.0


class Advice(NamedTuple):
    #: Empty if the game is won, or if no way on was found.
    line: Sequence[Move]
    log_odds: float


class Judge:
    """It remembers its answers, so make one for each game. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._quick, self._endgame = Appraiser(*TRIAL_EFFORT), Appraiser(*ENDGAME_EFFORT)
        self._glancer = Appraiser(1, 1)
        self._hinter = Player(HINT_STYLE)
        self._scouts = [Player(_SCOUT, seed) for seed in range(_SCOUTS)]
        self._careless = [Player(_CARELESS, seed) for seed in range(_CARELESS_PLAYERS)]
        #: The expert's line from a view.
        self.expert: Callable[[Position], list[Move]] = cache(Player().choose)
        # A `cache` of its own methods would make a cycle, and keep the searches' memory in use.
        self._advised: dict[Position, Advice] = {}
        self._tried: dict[tuple[Position, Move], float] = {}

    def advice(self, known: Position) -> Advice:
        """The best line from a known position, with its value."""
        if known not in self._advised:
            self._advised[known] = self._advice(known)
        return self._advised[known]

    def trials(self, table: Position, move: Move) -> float:
        """The mean chance of a win over the outcomes of a move from a known position."""
        if (table, move) not in self._tried:
            weights = outcomes(table, move)
            wins = sum(weight * self.trial(each) for each, weight in weights.items())
            self._tried[table, move] = wins / weights.total()
        return self._tried[table, move]

    def weigh(self, table: Position, move: Move) -> float:
        """The log-odds of winning with a move that turns a card, deals or wins."""
        if play(table, move)[0].won:
            return -STUCK
        tried = logit(self.trials(table, move))
        if len(outcomes(table, move)) <= FEW_OUTCOMES:
            return tried
        trust = DEAL_TRUST if move is DEAL else TURN_TRUST
        return trust * tried + (1 - trust) * self._glance(table, move)

    def difficulty(self, known: Position) -> float:
        """The log-odds that careless play gives up here, at a glance. It is 0 for a forced move."""
        view = known.view()
        if not (best := self.expert(view)):
            return 0.0
        ahead = self._glance(*last_step(view, best))
        lines = (player.choose(view) for player in self._careless)
        gaps = (ahead - self._glance(*last_step(view, line)) if line else _WORST for line in lines)
        return fmean(min(max(gap, 0.0), _WORST) for gap in gaps)

    def trial(self, outcome: Position) -> float:
        """The chance of a win after one outcome."""
        appraiser = self._quick if outcome.face_down or outcome.stock else self._endgame
        return logistic(appraiser.best(outcome))

    def _glance(self, table: Position, move: Move) -> float:
        view = table.view()
        return self._glancer.glance(view if move is DEAL else play(view, move)[0])

    def _advice(self, known: Position) -> Advice:
        if known.won:
            return Advice((), -STUCK)
        weighed = [Advice(line, self.weigh(*last_step(known, line))) for line in self._lines(known)]
        none = Advice((), STUCK)
        return max(weighed, key=lambda it: it.log_odds - MOVE_COST * len(it.line), default=none)

    def _lines(self, known: Position) -> list[list[Move]]:
        view = known.view()
        first, second = self.expert(view), self._hinter.choose(view)
        lines = [first, second]
        if known != view:
            lines += [scout.choose(view) for scout in self._scouts]
        elif first and second:
            ahead, behind = (self._glance(*last_step(view, line)) for line in lines)
            lines = [first] if behind < ahead - CONTENDING else lines
        return [line for line in lines if line]


def last_step(known: Position, line: Sequence[Move]) -> tuple[Position, Move]:
    """A line's last move, and the position from which it is made."""
    for move in line[:-1]:
        known = play(known, move)[0]
    return known, line[-1]
