"""Chooses the line to advise, and weighs any line by the cards that could follow it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from spider.lines import last_step, positions_along, table_of
from spider.notation import DEAL, Move
from spider.player.advice.appraising import STUCK, Appraiser
from spider.player.advice.calibration import calibrated
from spider.player.advice.outcomes import outcomes
from spider.player.planner import Planner
from spider.player.styles import Style
from spider.position import Position
from spider.rules import play

#: Every table is valued by this search, whether it was played, advised or only imagined. A line
#: that got a deeper search than another would look better for that alone.
SEARCH: Final = Style(
    nodes=3_000,
    patience=9_000,
    haste=0.005,
    sure_share=0.3,
    early_share=0.75,
    guided=True,
)
#: The same, for a line that is to be shown.
STRONG: Final = replace(SEARCH, shortcut_nodes=200)
#: Once every card is in sight only a line that wins counts, and that may be long.
ENDGAME: Final = Style(nodes=20_000, patience=20_000, guided=True)
#: People expect a hint to turn a card whenever it can, and to leave no join in suit unmade.
PLAIN: Final = Style(nodes=2_000, patience=15_000, tidiness=0.04, haste=0.04, curiosity=100.0)
#: The plain line is advised unless the other one adds this much to the chance of a win,
WORTH_THE_TROUBLE: Final = 0.015
#: or leaves only this share of the risk of losing.
SAFER: Final = 0.6
#: Both risks count as this much more, so that a win that is sure gets the plain line.
_SURE: Final = 0.0005

#: Setting a search up takes about as long as looking at this many positions.
_OVERHEAD: Final = 500
#: The same, for comparing one position that is to be avoided.
_COMPARING: Final = 50


class Adviser:
    """It sees no hidden card, and remembers its answers. Use it from one thread at a time."""

    def __init__(self) -> None:
        #: The work done so far, in positions looked at.
        self.effort = 0
        self._valuer, self._endgame = Appraiser(SEARCH), Appraiser(ENDGAME)
        self._glancer = Appraiser(replace(SEARCH, nodes=1, patience=1))
        self._plain = Appraiser(PLAIN)
        self._strong = Appraiser(STRONG)
        # A `cache` of its own methods would make a cycle, and keep the searches' memory in use.
        self._values: dict[Position, float] = {}
        self._weights: dict[tuple[Position, Move], float] = {}
        self._lines: dict[tuple[Planner, Position], list[Move]] = {}

    def line(self, view: Position, avoided: Sequence[Position] = ()) -> list[Move]:
        """As `Planner.line`. It is always one of the `candidates`."""
        plain, strong = self.candidates(view, avoided)
        if not (plain and strong):
            return plain or strong
        if strong[-1] is DEAL and plain[-1] is not DEAL:
            return plain
        simple, subtle = last_step(view, plain), last_step(view, strong)
        hoped = (calibrated(self.glance(*ending), view) for ending in (subtle, simple))
        is_better = _is_worth_it(*hoped) and _is_worth_it(self.weigh(*subtle), self.weigh(*simple))
        return strong if is_better else plain

    def candidates(self, view: Position, avoided: Sequence[Position] = ()) -> list[list[Move]]:
        """The plain line and the strong one. Either is empty if its search found no way on."""
        strong = self._strong if view.face_down or view.stock else self._endgame
        return [self._line_of(planner, view, avoided) for planner in (self._plain, strong)]

    def value(self, position: Position) -> float:
        """The log-odds that one search gives the best line from a position's view."""
        if (view := position.view()) not in self._values:
            appraiser = self._valuer if view.face_down or view.stock else self._endgame
            self._values[view] = appraiser.best(view)
            self.effort += appraiser.positions + _OVERHEAD
        return self._values[view]

    def chance(self, position: Position) -> float:
        """That value, as the chance of a win."""
        return calibrated(self.value(position), position)

    def weigh(self, known: Position, move: Move) -> float:
        """The mean `chance` over all that could follow a move that turns a card, deals or wins."""
        if (known, move) not in self._weights:
            weights = outcomes(known, move)
            wins = sum(weight * self.chance(each) for each, weight in weights.items())
            self._weights[known, move] = wins / weights.total()
        return self._weights[known, move]

    def glance(self, table: Position, move: Move) -> float:
        """The log-odds of such a move, with no search."""
        view = table.view()
        ending = view if move is DEAL else play(view, move)[0]
        return -STUCK if ending.won else self._glancer.glance(ending)

    def _line_of(
        self, planner: Appraiser, view: Position, avoided: Sequence[Position]
    ) -> list[Move]:
        """What must be avoided changes a line only if the line would pass through it."""
        if (planner, view) not in self._lines:
            self._lines[planner, view] = planner.line(view)
            self.effort += planner.positions + _OVERHEAD
        line = self._lines[planner, view]
        self.effort += _COMPARING * len(avoided)
        passed = set(map(table_of, positions_along(view, line)[1:])) if avoided else set()
        if not passed.isdisjoint(map(table_of, avoided)):
            line = planner.line(view, avoided)
            self.effort += planner.positions + _OVERHEAD
        return line


def _is_worth_it(strong: float, plain: float) -> bool:
    return strong - plain > WORTH_THE_TROUBLE or 1 - strong + _SURE < SAFER * (1 - plain + _SURE)
