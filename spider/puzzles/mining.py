"""Finds puzzles in games."""

import random
from collections.abc import Iterator, Sequence

from spider.game import Game
from spider.notation import DEAL, Shift
from spider.position import Position
from spider.puzzles.goals import GOALS, reached
from spider.puzzles.puzzle import Puzzle
from spider.puzzles.themes import themes_of
from spider.rules import legal_moves, play
from spider.shuffle import MAX_NUMBER, deal


def warm_up() -> None:
    """Get the search ready."""


def generate(suits: int, seed: int) -> Iterator[Puzzle]:
    """Puzzles without end. The same arguments give the same ones."""
    numbers = random.Random(seed)
    while True:
        game = Game(deal(suits, numbers.randint(1, MAX_NUMBER)))
        while True:
            lines = _shortest(game.view())
            yield from _puzzles(game.view(), lines)
            if "turn" in lines:
                game.play_all(lines["turn"])
            elif DEAL in game.legal_moves():
                game.play(DEAL)
            else:
                break


def missed(start: Position, moves: Sequence[str], *, limit: int = 3) -> list[tuple[int, Puzzle]]:
    """Puzzles that a game's player missed, each with the number of moves before it."""
    game, found = Game(start), []
    for move in moves[:200]:
        if move == "D":
            view = game.view()
            found += [(game.move_count, each) for each in _puzzles(view, _shortest(view))]
        game.play(move)
    return found[:limit]


def _puzzles(view: Position, lines: dict[str, list[Shift]]) -> Iterator[Puzzle]:
    for goal, line in lines.items():
        if len(line) >= 3 and (themes := themes_of(view, line)):
            yield Puzzle(
                view, goal, len(line), themes, tuple(map(str, line)), min(1, len(line) / 12)
            )


def _shortest(view: Position) -> dict[str, list[Shift]]:
    queue: list[tuple[Position, list[Shift]]] = [(view, [])]
    seen, lines = {view}, {}
    for position, line in queue:
        for move in legal_moves(position):
            if isinstance(move, Shift):
                after, step = play(position, move)
                for goal in GOALS:
                    if goal not in lines and reached(goal, view, after):
                        lines[goal] = [*line, move]
                if not step.turned and after not in seen:
                    seen.add(after)
                    queue.append((after, [*line, move]))
        if len(seen) > 300:
            break
    return lines
