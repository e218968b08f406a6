from collections import Counter
from datetime import date

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from server.accounts.models import Player
from server.core.errors import ApiError
from server.core.ratings import first_belief
from server.puzzles.models import IN_POOL, Encounter, Puzzle, PuzzleRating
from spider.words import say


def known_puzzle(puzzle_id: str, *, lock: bool = False) -> Puzzle:
    shown = Puzzle.objects.exclude(date__gt=timezone.localdate())
    shown = shown.select_for_update(no_key=True) if lock else shown
    if puzzle := shown.filter(id=puzzle_id).first():
        return puzzle
    raise ApiError("not_found", say("There is no such puzzle."))


def daily_puzzle(day: date) -> Puzzle:
    today = timezone.localdate()
    if day <= today and (puzzle := Puzzle.objects.filter(date=day).first()):
        return puzzle
    if day == today:
        raise ApiError("not_ready", say("Today's puzzle is still being made."))
    raise ApiError("not_found", say("There is no puzzle for that day."))


def pool(suits: int | None = None, theme: str | None = None) -> QuerySet[Puzzle]:
    found = Puzzle.objects.filter(IN_POOL)
    found = found.filter(suits=suits) if suits else found
    return found.filter(themes__contains=f" {theme} ") if theme else found


def new_to(player: Player, puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    return puzzles.filter(~Exists(player.encounters.filter(puzzle=OuterRef("id"))))


def on_offer(player: Player, puzzles: QuerySet[Puzzle]) -> Puzzle | None:
    offers = list(player.encounters.filter(tried_at=None).values_list("puzzle", flat=True))
    found = puzzles.in_bulk(offers)
    return found[min(found)] if found else None


def tried_by(player: Player) -> QuerySet[Encounter]:
    return player.encounters.filter(tried_at__isnull=False)


def rating_of(player: Player) -> PuzzleRating:
    """An unsaved one for a player who has had no rated attempt."""
    stored = PuzzleRating.objects.filter(player=player).first()
    return stored or PuzzleRating(player=player, **first_belief())


def streaks(player: Player) -> tuple[int, int]:
    """Days in a row with the daily puzzle solved: up to today or yesterday, and at best."""
    solved = player.encounters.filter(streak_day__isnull=False).order_by("streak_day")
    days = [day.toordinal() for day in solved.values_list("streak_day", flat=True) if day]
    runs = list(Counter(day - place for place, day in enumerate(days)).values())
    is_alive = bool(days) and days[-1] >= timezone.localdate().toordinal() - 1
    return runs[-1] if is_alive else 0, max(runs, default=0)
