"""Reads a game for the screen: when each card was first shown, and the line that was kept."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from spider.cards import COLUMNS, HIDDEN, Card
from spider.errors import BadInput
from spider.game import Game
from spider.notation import UNDO, Move
from spider.position import Position
from spider.rules import Step

#: What a player sees of a position, whatever the order of its columns.

#: A standard deal has at most 50. Another layout may have more, of which searches leave some out.
MOST_STRETCHES: Final = 60


@dataclass(frozen=True, slots=True)
class Moment:
    """The game just before a card was first shown. It holds nothing that was not yet seen."""

    #: A view. The card is about to be dealt onto `column`, or is the hidden one on top of it.
    view: Position
    column: int
    dealt: bool
    #: The view after the last turned card or deal, and how many moves have been kept since.
    earlier: Position
    moves_since: int
    #: Whether any card has been moved, and not moved back.
    begun: bool
    #: The cards that have never been shown, this one among them.
    unseen: Counter[Card]


class Showing(NamedTuple):
    moment: Moment
    card: Card
    #: The place in the game's moves, from 0, of the move that showed it.
    move: int


class Stretch(NamedTuple):
    """The play from one turned card or deal up to the next, or up to the win."""

    start: Position
    end: Position
    #: Not counting those that were undone, or that led back to where they began.
    moves: int
    #: The place of its last move among all the game's moves, from 0.
    last_move: int
    #: For each column, how many face-down cards had never been shown before that move. Taking the
    #: move back and playing it again changes nothing, unless another card was shown in between.
    unseen: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class History:
    start: Position
    showings: list[Showing]
    #: The game without its undone moves, and without those after its last stretch.
    stretches: list[Stretch]

    @property
    def won(self) -> bool:
        return bool(self.stretches) and self.stretches[-1].end.won

    @property
    def length(self) -> int:
        """How many moves the stretches have."""
        return sum(stretch.moves for stretch in self.stretches)


def read_history(start: Position, moves: Iterable[Move | str]) -> History:
    """Raises `IllegalMove`, or `BadInput` if `start` has a hidden card."""
    if not start.fully_known:
        raise BadInput("the screen needs every card, but this position has hidden ones (??)")
    game, watcher = Game(start), _Watcher(start)
    stretches: list[Stretch] = []
    # The line so far, and for each of its positions, the step and the length at its first visit.
    path, first_visits = [start], {start: (0, 0)}
    # The start and end of the last stretch that showed a new face-down card, with its `unseen`.
    latest_unseen: dict[tuple[Position, Position], tuple[int, ...]] = {}
    for index, move in enumerate(moves):
        before, step = game.position, game.play(move)
        if step.move is UNDO:
            if first_visits[path.pop()][0] == len(path):
                del first_visits[before]
                if stretches and stretches[-1].end == before:
                    stretches.pop()
            continue
        _, length = first_visits.setdefault(game.position, (len(path), first_visits[before][1] + 1))
        path.append(game.position)
        if step.reveals or game.won:
            earlier = stretches[-1].end if stretches else start
            moved = length - first_visits[earlier][1]
            never_turned = watcher.never_turned
            unseen = latest_unseen.get((earlier, game.position), never_turned)
            stretches.append(Stretch(earlier, game.position, moved, index, unseen))
            watcher.watch(stretches[-1], before, step, begun=length > _deals(start, game.position))
            if watcher.never_turned != never_turned:
                latest_unseen = {(earlier, game.position): unseen}
    return History(start, watcher.showings, stretches)


def _deals(start: Position, now: Position) -> int:
    return (len(start.stock) - len(now.stock)) // COLUMNS


class _Watcher:
    """Notes each card when it is first shown. One that an undo hid again is not new."""

    def __init__(self, start: Position) -> None:
        self.showings: list[Showing] = []
        self._unseen = Counter(start.stock)
        for cards, down in zip(start.columns, start.down, strict=True):
            self._unseen.update(cards[:down])
        self._least_down, self._least_stock = list(start.down), len(start.stock)

    @property
    def never_turned(self) -> tuple[int, ...]:
        return tuple(self._least_down)

    def watch(self, stretch: Stretch, before: Position, step: Step, *, begun: bool) -> None:
        for view, column, dealt, card in self._new_cards(before, step, stretch.end):
            earlier, unseen = stretch.start.view(), +self._unseen
            moment = Moment(view, column, dealt, earlier, stretch.moves, begun, unseen)
            self.showings.append(Showing(moment, card, stretch.last_move))
            self._unseen[card] -= 1

    def _new_cards(
        self, before: Position, step: Step, after: Position
    ) -> Iterator[tuple[Position, int, bool, Card]]:
        """One at a time, each with a view that shows those before it and none after."""
        if len(after.stock) < self._least_stock:
            self._least_stock, view = len(after.stock), before.view()
            for column, (cards, card) in enumerate(zip(view.columns, before.stock, strict=False)):
                yield view, column, True, card
                view = _with_column(view, column, (*cards, card))
        turned = [column for column in step.turned if after.down[column] < self._least_down[column]]
        view = after.view() if turned else after
        for column in turned:
            view = _with_column(view, column, (HIDDEN,) * len(view.columns[column]))
        for column in turned:
            self._least_down[column], card = after.down[column], after.columns[column][-1]
            yield view, column, False, card
            view = _with_column(view, column, (*view.columns[column][:-1], card))


def _with_column(view: Position, column: int, cards: tuple[Card, ...]) -> Position:
    return replace(view, columns=(*view.columns[:column], cards, *view.columns[column + 1 :]))
