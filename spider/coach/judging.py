"""Weighs the play from one turned card to the next, and finds the moves that gave chances up."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from spider.errors import IllegalMove
from spider.lines import REMEMBERED, ends_line, last_step, positions_along
from spider.notation import Move, Shift
from spider.odds import logit
from spider.player import Player
from spider.player.advice.adviser import Adviser
from spider.player.styles import Style
from spider.position import Position
from spider.rules import play

# In log-odds of winning.
#: A move is weighed only if a first look says that it gave up this much,
SUSPECT: Final = 0.04
#: and it is blamed only if weighing finds this much.
LEAST_SLIP: Final = 0.04
#: A hint that was given more moves ago than this is taken to be forgotten.
LONGEST_HINT: Final = 60

#: In positions looked at: what a report may spend from the outset, and with each choice.
FIRST_EFFORT: Final = 3_000_000
CHOICE_EFFORT: Final = 220_000
#: Undone play must leave this much for the play that was kept.
KEPT_EFFORT: Final = 1_500_000

#: A choice is as difficult as these players' lines are bad. None counts as more than `_WORST`.
_CARELESS: Final = Style(nodes=60, patience=2_000, whim=0.5)
_CARELESS_PLAYERS: Final = 4
_WORST: Final = 3.0


class Slip(NamedTuple):
    """A move that gave a chance up."""

    #: Its place in the line, from 0.
    place: int
    before: float
    after: float


class Judge:
    """Make one for each game. Use it from one thread at a time."""

    def __init__(self) -> None:
        self.adviser = Adviser()
        self._careless = [Player(_CARELESS, seed) for seed in range(_CARELESS_PLAYERS)]
        self._allowed = FIRST_EFFORT

    def outlook(self, known: Position) -> float:
        """The chance of a win for a player who takes a hint here."""
        return self._weigh(known, self.adviser.line(known.view()))

    def slips(
        self, base: Position, line: Sequence[Move], played: float, *, undone: bool
    ) -> list[Slip]:
        """The costly moves of a line whose end has the chance `played`, in order.

        It works back from the end. A position is worth at least as much as any that the player went
        on to reach, so a move is blamed only if nothing after it could have made up for it.
        """
        self._allowed += 0 if undone else CHOICE_EFFORT
        allowed = self._allowed - (KEPT_EFFORT if undone else 0)
        positions, adviser = positions_along(base, line), self.adviser
        ends = ends_line(positions[-2], line[-1]) if line else False
        reached = adviser.glance(positions[-2], line[-1]) if ends else adviser.value(positions[-1])
        found: list[Slip] = []
        for place in reversed(range(len(line))):
            is_ending = ends and place == len(line) - 1
            if adviser.effort > allowed:
                break
            if not is_ending and _can_be_reversed(positions[place], line[place]):
                continue
            value, level = adviser.value(positions[place]), found[-1].before if found else played
            if value > reached + SUSPECT and not self.was_hinted(positions, line[: place + 1]):
                before = self.outlook(positions[place])
                left = level
                if not is_ending and _is_a_slip(before, left):
                    left = max(left, *self._remedies(positions[place], line[place]))
                if _is_a_slip(before, left):
                    found.append(Slip(place, level + before - left, level))
            reached = max(reached, value)
        return found[::-1]

    def was_hinted(self, positions: Sequence[Position], line: Sequence[Move]) -> bool:
        """Whether a hint, taken just before the line's last move or earlier, leads to that move."""
        views = [position.view() for position in positions[: len(line)]]
        for place in reversed(range(max(0, len(line) - LONGEST_HINT), len(line))):
            since = list(line[place:])
            for earlier in ([], views[max(0, place - REMEMBERED) : place]):
                offered = self.adviser.candidates(views[place], earlier)
                if since in (each[: len(since)] for each in offered) and (
                    since == self.adviser.line(views[place], earlier)[: len(since)]
                ):
                    return True
        return False

    def difficulty(self, known: Position) -> float:
        """The log-odds that careless play gives up here, at a glance. It is 0 for a forced move."""
        view, ahead = known.view(), self.adviser.value(known)
        lines = (player.choose(view) for player in self._careless)
        gaps = (ahead - self.adviser.glance(*last_step(view, it)) if it else ahead for it in lines)
        return fmean(min(max(gap, 0.0), _WORST) for gap in gaps)

    def _weigh(self, known: Position, line: Sequence[Move]) -> float:
        return self.adviser.weigh(*last_step(known, line)) if line else float(known.won)

    def _remedies(self, known: Position, move: Move) -> Iterator[float]:
        """The chance of a hint after `move`, and of whatever is left of the hint before it."""
        after = play(known, move)[0]
        yield self.outlook(after)
        position = after
        for advised in self.adviser.line(known.view()):
            try:
                if ends_line(position, advised):
                    yield self.adviser.weigh(position, advised)
                    return
                position = play(position, advised)[0]
            except IllegalMove:
                continue


def _is_a_slip(before: float, after: float) -> bool:
    return logit(before) - logit(after) > LEAST_SLIP


def _can_be_reversed(position: Position, move: Move) -> bool:
    if not isinstance(move, Shift):
        return False
    try:
        back = Shift(move.target, move.source, move.count)
        return play(play(position, move)[0], back)[0] == position
    except IllegalMove:
        return False
