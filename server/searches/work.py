"""What the child can be asked. Each takes and returns plain values, and imports its own kernels."""

import hashlib
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Final, NamedTuple

import spider
from server.core.limits import SEARCH_MEMORY_MB
from server.searches.kernels import load_player, load_solver
from spider import Position, coach
from spider.coach.report import LessonJson
from spider.lines import table_of
from spider.screen import Sign, history, pace
from spider.verdict import Refusal

Progress = Callable[[float], None]

_KEY_BYTES: Final = 8
_OUTLOOKS: Final = {"unsolvable": "lost", "unknown": "unknown"}


class Reached(NamedTuple):
    """A table that a game came to at a turned card, a deal or its win."""

    #: The place of the move that first showed it, and whether that was taken back for good.
    move: int
    undone: bool


def winning_line(start: Position, seconds: float, *, short: bool = False) -> str:
    """Its moves with spaces between them, or "" if none was found in time."""
    from spider import solver

    load_solver()
    found = solver.solve(start, seconds=seconds, short=short, memory_mb=SEARCH_MEMORY_MB)
    return " ".join(map(str, found.moves))


def proof(start: Position, seconds: float) -> str:
    """`winning_line`, with more time if a busy machine left it less than half of its CPU time."""
    load_solver()
    for stretch in (1, 3, 9):
        began, clock = time.thread_time(), time.monotonic()
        line = winning_line(start, stretch * seconds)
        if line or time.thread_time() - began > min(seconds, time.monotonic() - clock) / 2:
            break
    return line


def review(
    start: Position, moves: Sequence[str], seconds: float, *, progress: Progress
) -> dict[str, object]:
    from spider import solver

    load_solver()
    found = solver.review(
        start, moves, seconds=seconds, memory_mb=SEARCH_MEMORY_MB, progress=progress
    )
    return {
        "verdicts": list(found.verdicts),
        "last_winnable": found.last_winnable,
        "line": [str(move) for move in found.line],
    }


def outlook(
    start: Position, moves: Sequence[str], seconds: float, way_back_seconds: float
) -> dict[str, object]:
    from spider import solver

    load_solver()
    game = spider.Game(start)
    game.play_all(moves)
    found = solver.solve(game.position, seconds=seconds, memory_mb=SEARCH_MEMORY_MB)
    if found.solved:
        return {"verdict": "winnable", "undos": 0}
    kept = [step.move for step in game.steps]
    last = solver.review(
        start, kept, seconds=way_back_seconds, memory_mb=SEARCH_MEMORY_MB
    ).last_winnable
    undos = None if last is None else len(kept) - last
    return {"verdict": "winnable" if undos == 0 else _OUTLOOKS[found.status], "undos": undos}


def coaching(start: Position, moves: Sequence[str], *, progress: Progress) -> Mapping[str, object]:
    """As it is stored: with no sentence, since that is worded for each reader."""
    load_player()
    report = coach.coach(start, moves, progress=progress).to_json()
    lessons = [
        {key: it for key, it in each.items() if key != "reason"} for each in report["lessons"]
    ]
    return {**report, "lessons": lessons}


def lesson_attempt(
    start: Position, moves: Sequence[str], lesson: LessonJson, tried: Sequence[str]
) -> coach.Attempt | Refusal:
    load_player()
    return coach.attempt(start, moves, lesson, tried)


def player_wins(start: Position) -> bool:
    from spider import player

    load_player()
    return player.play_out(start).won


def win_rate(start: Position) -> float:
    from spider import player

    load_player()
    return player.difficulty(start).win_rate


def hint(view: Position, earlier: list[Position]) -> tuple[list[str], str]:
    """Its moves and its reason."""
    from spider import player

    load_player()
    found = player.hint(view, earlier)
    return [str(move) for move in found.moves], found.reason


def computers_line(view: Position, strength: str, seed: int) -> str:
    from spider import player

    load_player()
    return " ".join(map(str, player.Player(strength, seed=seed).choose(view)))


def screening(
    start: Position, moves: Sequence[str], times_ms: Sequence[int], least_pause_ms: int
) -> tuple[float, list[Sign]]:
    """A game's foresight and signs. With `least_pause_ms` 0, its pace is not judged."""
    from spider.screen.screening import screen_history

    load_solver()
    load_player()
    past = history.read_history(start, moves)
    found = screen_history(past)
    hasty = pace.pace_signs(past, times_ms, least_pause_ms) if least_pause_ms else []
    return found.foresight, [*found.signs, *hasty]


def foresight(start: Position, moves: Sequence[str]) -> float:
    from spider.screen.foresight import foresight

    return foresight(history.read_history(start, moves))


def tables_reached(start: Position, moves: Sequence[str]) -> dict[int, Reached]:
    """By a hash of each table. Stored hashes depend on its formula."""
    game, first = spider.Game(start), dict[int, int]()
    #: For each move that stands, the hash of the table that it showed, if any.
    kept: list[int | None] = []
    for index, move in enumerate(moves):
        step = game.play(move)
        if step.move is spider.UNDO:
            kept.pop()
        elif step.reveals or game.won:
            table = repr(table_of(game.position)).encode()
            digest = hashlib.blake2b(table, digest_size=_KEY_BYTES).digest()
            kept.append(key := int.from_bytes(digest, signed=True))
            first.setdefault(key, index)
        else:
            kept.append(None)
    still_there = set(kept)
    return {key: Reached(index, key not in still_there) for key, index in first.items()}
