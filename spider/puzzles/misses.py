"""Finds the puzzles that a player met in their own game, and missed."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from spider.cards import HIDDEN, RANKS, SUITS
from spider.game import Game
from spider.notation import UNDO
from spider.position import Position
from spider.puzzles.choosing import LEAST_PAR, distinct, puzzle_of
from spider.puzzles.goals import GOALS, reached
from spider.puzzles.puzzle import Puzzle

# What one game may cost: positions searched from, tables searched, and proofs tried as puzzles.
_MOST_PLACES: Final = 400
_MOST_TABLES: Final = 1_000_000
_MOST_TRIED: Final = 60


def missed(start: Position, moves: Sequence[str], *, limit: int = 3) -> list[tuple[int, Puzzle]]:
    """The best puzzles that the player missed, each with the number of moves played before it.

    A goal was missed if the player dealt, or the game ended, without reaching it. Moves that were
    undone are left out. The effort is bounded by counts, so a game always gives the same puzzles.
    Raises `IllegalMove` if the moves are not a game.
    """
    from spider.puzzles.surveying import survey_for_puzzles

    played: dict[Puzzle, int] = {}
    tables = tried = 0
    for count, view, goals in _places(start, moves):
        if tables >= _MOST_TABLES or tried >= _MOST_TRIED:
            break
        found = survey_for_puzzles(view)
        tables += len(found.tables)
        for proof in filter(None, map(found.proof, goals)):
            tried += proof.par >= LEAST_PAR
            if puzzle := puzzle_of(proof):
                played.setdefault(puzzle, count)
    return [(played[puzzle], puzzle) for puzzle in distinct(played)[: max(limit, 0)]]


def _places(start: Position, moves: Sequence[str]) -> list[tuple[int, Position, list[str]]]:
    """Where goals were not reached, with those goals. The places nearest to a deal come first."""
    places: dict[Position, tuple[int, int, list[str]]] = {}
    for stretch in _stretches(start, moves):
        # The furthest that the player still got, by the measure of each goal.
        best = dict.fromkeys(GOALS, stretch[-1][1])
        for distance, (count, position) in enumerate(reversed(stretch)):
            goals = [goal for goal in GOALS if not reached(goal, position, best[goal])]
            best |= dict.fromkeys(goals, position)
            if goals and distance < _MOST_PLACES:
                places[position] = distance, count, goals
    nearest = sorted(places.items(), key=lambda place: place[1])[:_MOST_PLACES]
    return [
        (count, position.view(), goals)
        for position, (_, count, goals) in nearest
        if _is_sound(position)
    ]


def _stretches(start: Position, moves: Sequence[str]) -> Iterator[list[tuple[int, Position]]]:
    """The positions that were not undone, each with its move count, from one deal to the next."""
    game, kept = Game(start), [(0, start)]
    for move in moves:
        if game.play(move).move is UNDO:
            kept.pop()
        else:
            kept.append((game.move_count, game.position))
    return (list(stretch) for _, stretch in groupby(kept, lambda each: len(each[1].stock)))


def _is_sound(position: Position) -> bool:
    """Whether every face-up card is known, and no finished run lies in a set-up position."""
    face_up = (cards[down:] for cards, down in zip(position.columns, position.down, strict=True))
    text = " ".join(map("".join, face_up))
    runs = ("".join(rank + suit for rank in reversed(RANKS)) for suit in SUITS)
    return HIDDEN not in text and not any(run in text for run in runs)
