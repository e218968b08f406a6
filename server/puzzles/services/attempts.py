"""Judges an attempt, and rates it if it is the player's first."""

from collections.abc import Sequence
from typing import Final

from django.utils import timezone

from server.accounts.models import Player
from server.accounts.selectors import lock_player
from server.core.database import writing
from server.core.errors import RefusedMove
from server.core.ratings import beliefs_after
from server.puzzles.models import Puzzle, PuzzleRating
from server.puzzles.payloads import PuzzleAttemptJson, result_json
from server.puzzles.selectors import known_puzzle, rating_of
from spider import IllegalMove, puzzles, read_position

#: The API's own codes for what only a puzzle refuses.
_CODES: Final = {"no_deal": "bad_notation", "no_undo": "undo_disabled", "line_over": "game_over"}


def attempt(
    player: Player, puzzle_id: str, moves: Sequence[str], *, seen: bool
) -> PuzzleAttemptJson:
    """With `seen`, the player knew the answer. Solving then gains nothing; missing still costs."""
    solved = _judge(known_puzzle(puzzle_id), moves)
    with writing():
        lock_player(player)
        puzzle = known_puzzle(puzzle_id, lock=True)
        rating, change = rating_of(player), None
        encounter, _ = player.encounters.get_or_create(puzzle=puzzle)
        if encounter.tried_at is None:
            encounter.tried_at, encounter.unaided = timezone.now(), solved and not seen
            if puzzle.is_rated and not (solved and seen):
                change = _rate(player, rating, puzzle, solved=solved)
                encounter.points_after = rating.points
        if solved:
            encounter.move_count = encounter.move_count or len(moves)
            if puzzle.date == timezone.localdate():
                encounter.streak_day = puzzle.date
        encounter.save()
    return {
        "solved": solved,
        "move_count": len(moves),
        "par": puzzle.par,
        "line": puzzle.line.split(),
        "rating": rating.points,
        "change": change,
        "mine": result_json(encounter),
    }


def _judge(puzzle: Puzzle, moves: Sequence[str]) -> bool:
    try:
        return puzzles.judge(read_position(puzzle.position, allow_hidden=True), puzzle.goal, moves)
    except puzzles.RefusedLine as refusal:
        code = _CODES.get(refusal.code, refusal.code)
        raise RefusedMove(IllegalMove(code, refusal.message), refusal.index) from None


def _rate(player: Player, rating: PuzzleRating, puzzle: Puzzle, *, solved: bool) -> int:
    """As a race between the player and the puzzle. Returns the change in the player's points."""
    before = rating.points
    own, puzzles_own = beliefs_after([rating, puzzle], [solved, not solved])
    rating.believe(*own)
    rating.wins += solved
    rating.losses += not solved
    rating.save()
    if not (player.guest or player.bot):
        puzzle.believe(*puzzles_own)
        puzzle.save(update_fields=["mu", "sigma", "points"])
    return rating.points - before
