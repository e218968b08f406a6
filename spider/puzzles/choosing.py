"""Which proofs make puzzles worth solving, and how hard each looks."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from spider.lines import carried, positions_along
from spider.notation import Shift, parse_move
from spider.puzzles.obvious import can_dig, can_stack, casual_solves
from spider.puzzles.proof import Proof
from spider.puzzles.puzzle import Puzzle
from spider.puzzles.themes import themes_of

LEAST_PAR: Final = 4
_LEAST_OPENINGS: Final = 3
_MOST_CASUAL_SOLVES: Final = 2

# At these, a measure counts in full towards the difficulty.
_HARDEST_PAR: Final = 12
_HARDEST_SEARCH_BITS: Final = 15
_MOST_THEMES: Final = 5


def puzzle_of(proof: Proof) -> Puzzle | None:
    """None if there is little to choose, no idea in the line, or an obvious way to the goal."""
    if proof.par < LEAST_PAR or len(proof.openings) < _LEAST_OPENINGS:
        return None
    if len(proof.keeping) * 2 > len(proof.openings):
        return None
    themes = themes_of(proof)
    if len(themes) < (2 if proof.par == LEAST_PAR else 1):
        return None
    if can_dig(proof.view, proof.goal) or can_stack(proof.view, proof.goal):
        return None
    if (solves := casual_solves(proof.view, proof.goal)) > _MOST_CASUAL_SOLVES:
        return None
    line = tuple(map(str, proof.line))
    return Puzzle(
        proof.view, proof.goal, proof.par, themes, line, _difficulty(proof, themes, solves)
    )


def distinct(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """One game's puzzles, the hardest first, less each that is like a harder one."""
    kept: list[Puzzle] = []
    for puzzle in sorted(puzzles, key=lambda each: -each.difficulty):
        if not any(_are_alike(puzzle, other) for other in kept):
            kept.append(puzzle)
    return kept


def _are_alike(one: Puzzle, other: Puzzle) -> bool:
    """Whether two puzzles of one game share their table, or half of the shorter line's moves."""
    shared = (_moved(one) & _moved(other)).total()
    return one.position == other.position or 2 * shared >= min(one.par, other.par)


def _moved(puzzle: Puzzle) -> Counter[tuple[int, str]]:
    """The column that each move is from, and the highest card that it carries."""
    line = [shift for move in puzzle.line if isinstance(shift := parse_move(move), Shift)]
    steps = zip(positions_along(puzzle.position, line), line, strict=False)
    return Counter((shift.source, carried(position, shift)[0]) for position, shift in steps)


def _difficulty(proof: Proof, themes: tuple[str, ...], solves: int) -> float:
    """A weighted mean of five measures, each from 0 to 1."""
    measures = (
        (4, (proof.par - LEAST_PAR) / (_HARDEST_PAR - LEAST_PAR)),
        (2, proof.searched.bit_length() / _HARDEST_SEARCH_BITS),
        (2, (len(themes) - 1) / (_MOST_THEMES - 1)),
        (1, 1 - 2 * len(proof.keeping) / len(proof.openings)),
        (1, 1 - solves / _MOST_CASUAL_SOLVES),
    )
    # Whole numbers add up alike in every version of Python.
    return sum(round(100 * weight * min(measure, 1)) for weight, measure in measures) / 1000
