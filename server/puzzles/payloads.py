"""What is shown of puzzles. A line leaves only in the answer to an attempt."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypedDict, cast

from server.accounts.models import Player
from server.api.times import Day, iso
from server.puzzles.models import Encounter, GameSearch, Puzzle
from server.puzzles.selectors import rating_of, streaks, tried_by
from spider.position import PositionJson

Goal = Literal["turn", "empty", "run"]

#: A rating is provisional until this many rated attempts.
SETTLED_AFTER = 10
_EXPORTED_AT_ONCE = 500


class PuzzleResultJson(TypedDict):
    unaided: Annotated[bool, "Whether the first attempt solved it, with the answer unseen."]
    move_count: Annotated[int | None, "Of the first attempt that solved it, if any has."]


class PuzzleJson(TypedDict):
    id: str
    position: Annotated[PositionJson, "A view."]
    goal: Goal
    par: Annotated[int, "The length of the shortest line that reaches the goal."]
    themes: list[str]
    rating: Annotated[int | None, "Null for a puzzle from a game, which is never rated."]
    date: Annotated[Day | None, "If it is a daily puzzle."]
    game: Annotated[str | None, "If it comes from a played game."]
    move: Annotated[int | None, "How many moves of that game came before it."]
    mine: Annotated[PuzzleResultJson | None, "Null until the caller has tried it."]


class PuzzleAttemptJson(TypedDict):
    solved: bool
    move_count: int
    par: int
    line: Annotated[list[str], "A line of length `par`."]
    rating: Annotated[int, "The caller's, after this attempt."]
    change: Annotated[int | None, "What this attempt did to it. Null if it was not rated."]
    mine: PuzzleResultJson


class PuzzleRecordJson(TypedDict):
    rating: int
    provisional: Annotated[bool, f"Fewer than {SETTLED_AFTER} rated attempts."]
    solved: Annotated[int, "Rated attempts that solved their puzzle."]
    missed: Annotated[int, "Rated attempts that did not."]
    streak: Annotated[int, "Days in a row on which the daily puzzle was solved."]
    best_streak: int


class GamePuzzlesJson(TypedDict):
    game: str
    status: Literal["none", "waiting", "done", "failed"]
    puzzles: list[PuzzleJson]


def puzzle_json(puzzle: Puzzle, viewer: Player | None) -> PuzzleJson:
    mine = viewer and tried_by(viewer).filter(puzzle=puzzle).first()
    return {
        "id": puzzle.id,
        "position": puzzle.position,
        "goal": cast(Goal, puzzle.goal),
        "par": puzzle.par,
        "themes": puzzle.themes.split(),
        "rating": puzzle.points if puzzle.is_rated else None,
        "date": puzzle.date.isoformat() if puzzle.date else None,
        "game": puzzle.search_id,
        "move": puzzle.move,
        "mine": result_json(mine) if mine else None,
    }


def result_json(encounter: Encounter) -> PuzzleResultJson:
    return {"unaided": encounter.unaided, "move_count": encounter.move_count}


def record_json(player: Player) -> PuzzleRecordJson:
    rating, (streak, best_streak) = rating_of(player), streaks(player)
    return {
        "rating": rating.points,
        "provisional": rating.wins + rating.losses < SETTLED_AFTER,
        "solved": rating.wins,
        "missed": rating.losses,
        "streak": streak,
        "best_streak": best_streak,
    }


def game_puzzles_json(game_id: str, viewer: Player | None) -> GamePuzzlesJson:
    search = GameSearch.objects.filter(game=game_id).first()
    if search is None or search.due_at:
        return {"game": game_id, "status": "waiting" if search else "none", "puzzles": []}
    return {
        "game": game_id,
        "status": "failed" if search.is_hopeless else "done",
        "puzzles": [puzzle_json(each, viewer) for each in search.puzzles.order_by("move")],
    }


def export(player: Player) -> dict[str, object]:
    def attempts() -> Iterator[dict[str, object]]:
        """In batches, so that many need little memory and hold no cursor open."""
        tried, last = tried_by(player).select_related("puzzle").order_by("id"), 0
        while batch := list(tried.filter(id__gt=last)[:_EXPORTED_AT_ONCE]):
            yield from map(_exported, batch)
            last = batch[-1].id

    return {"puzzle_record": record_json(player), "puzzles": attempts()}


def _exported(encounter: Encounter) -> dict[str, object]:
    assert encounter.tried_at
    return {
        **puzzle_json(encounter.puzzle, None),
        "mine": result_json(encounter),
        "tried_at": iso(encounter.tried_at),
        "rating_after": encounter.points_after,
        "counts_for_streak": encounter.streak_day is not None,
    }
