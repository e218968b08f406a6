"""The ideas that a puzzle can turn on, and the rules that find them in its line."""

from itertools import combinations
from typing import Final, NamedTuple, TypeAlias

from spider.lines import carried, last_step, positions_along
from spider.notation import Shift
from spider.position import Position
from spider.puzzles.proof import Proof
from spider.rules import play

#: The codes are stored, so they never change. The last three are also kinds of the coach's lessons.
THEMES: Final = (
    # Put cards somewhere for a while, and move them on later.
    "parking",
    # Take apart a run that is already in suit.
    "splitting",
    # Fill an empty column, clear it, and fill it again.
    "column_twice",
    # Empty a column on the way, to have the use of it.
    "making_room",
    # Build in suit, so that the cards can then move together.
    "off_suit",
    # Dig out a card in another column, because it is needed to build on.
    "buried_card",
    # Keep an empty column for later, since filling it at once costs moves.
    "filled_column",
)


#: A card, told from its twins by its column and height at the start.
Place: TypeAlias = tuple[int, int]


class _Step(NamedTuple):
    """A move, with the cards that it carries and that which it builds on, if any."""

    shift: Shift
    carried: list[Place]
    onto: Place | None
    splits: bool


def themes_of(proof: Proof) -> tuple[str, ...]:
    """The ideas in a proof's line, in the order of `THEMES`."""
    view, steps = proof.view, _steps(proof)
    heads = [step.carried[0] for step in steps]
    filled = [step.shift.target for step in steps if step.onto is None]
    found = {
        "parking": len(set(heads)) < len(heads),
        "splitting": any(step.splits for step in steps),
        "column_twice": len(set(filled)) < len(filled),
        "making_room": any(view.columns[column] for column in filled),
        "off_suit": _joins_to_carry(proof, steps),
        "buried_card": _digs_elsewhere(proof, steps),
        "filled_column": _fills(view, proof.openings) and not _fills(view, proof.keeping),
    }
    return tuple(theme for theme in THEMES if found[theme])


def _steps(proof: Proof) -> list[_Step]:
    columns = [
        [(column, height) for height in range(len(cards))]
        for column, cards in enumerate(proof.view.columns)
    ]
    steps = []
    for position, shift in zip(positions_along(proof.view, proof.line), proof.line, strict=False):
        source, target = columns[shift.source], columns[shift.target]
        # A run that was lifted off is still listed.
        del source[len(position.columns[shift.source]) :]
        del target[len(position.columns[shift.target]) :]
        moved = source[-len(carried(position, shift)) :]
        splits = len(moved) < position.run_length(shift.source)
        steps.append(_Step(shift, moved, target[-1] if target else None, splits))
        del source[-len(moved) :]
        target += moved
    return steps


def _joins_to_carry(proof: Proof, steps: list[_Step]) -> bool:
    """Whether cards are joined and then moved as one. In one suit, or for a run, all are."""
    return (proof.view.suits > 1 and proof.goal != "run") and any(
        step.onto in later.carried and step.carried[0] in later.carried
        for step, later in combinations(steps, 2)
    )


def _digs_elsewhere(proof: Proof, steps: list[_Step]) -> bool:
    """Whether a covered card is built on, in a column other than those that the goal is in."""
    view, last = proof.view, proof.line[-1]
    lifts = play(*last_step(view, proof.line))[1].lifted
    return any(
        step.onto[0] == step.shift.target not in (last.source, *lifts)
        and step.onto[1] < len(view.columns[step.shift.target]) - 1
        for step in steps
        if step.onto
    )


def _fills(view: Position, shifts: list[Shift]) -> bool:
    return any(not view.columns[shift.target] for shift in shifts)
