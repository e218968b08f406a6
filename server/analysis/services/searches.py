"""The searches behind each kind of job. They import numba, so only workers import this."""

from collections.abc import Callable, Mapping

import spider
import spider.coach
from server.analysis.models import Job, Priority
from server.analysis.services import queue
from server.core.database import writing
from server.core.limits import SEARCH_MEMORY_MB
from server.deals.models import Deal
from server.deals.services.pool import written
from server.games.selectors.moves import moves_and_times
from spider import player, solver

PAR_SECONDS = 1.0
DAILY_PAR_SECONDS = 5.0
#: Leaves room, within the ten seconds that a review may take, for the queue and for the last push.
REVIEW_SECONDS = 7.0
OUTLOOK_SECONDS = 3.0
#: For finding the last winnable position, when an outlook has found no win.
WAY_BACK_SECONDS = 3.0
#: Progress is stored and pushed in steps of this much.
PROGRESS_STEP = 0.05

_OUTLOOKS = {"unsolvable": "lost", "unknown": "unknown"}


def par(job: Job) -> dict[str, object]:
    assert job.deal
    seconds = DAILY_PAR_SECONDS if job.priority == Priority.DAILY else PAR_SECONDS
    found = solver.solve(job.deal.start(), seconds=seconds, short=True, memory_mb=SEARCH_MEMORY_MB)
    with writing():
        deal = Deal.objects.select_for_update(no_key=True).get(id=job.deal.id)
        known = [line for line in (deal.solution, written(found.moves)) if line]
        if known:
            deal.solution = min(known, key=lambda line: len(line.split()))
            deal.par, deal.winnable = len(deal.solution.split()), True
            deal.save(update_fields=["solution", "par", "winnable"])
    return {}


def grade(job: Job) -> dict[str, object]:
    assert job.deal
    found = player.difficulty(job.deal.start())
    with writing():
        same = Deal.objects.filter(id=job.deal.id)
        same.update(win_rate=found.win_rate, grade=found.grade, grade_label=found.label)
    return {}


def review(job: Job) -> dict[str, object]:
    start, moves = _open_game(job)
    found = solver.review(
        start, moves, seconds=REVIEW_SECONDS, memory_mb=SEARCH_MEMORY_MB, progress=_reporter(job)
    )
    return {
        "verdicts": list(found.verdicts),
        "last_winnable": found.last_winnable,
        "line": [str(move) for move in found.line],
    }


def coach(job: Job) -> Mapping[str, object]:
    return spider.coach.coach(*_open_game(job), progress=_reporter(job)).to_json()


def outlook(job: Job) -> dict[str, object]:
    start, moves = _open_game(job)
    game = spider.Game(start)
    game.play_all(moves)
    found = solver.solve(game.position, seconds=OUTLOOK_SECONDS, memory_mb=SEARCH_MEMORY_MB)
    if found.solved:
        return {"verdict": "winnable", "undos": 0}
    kept = [step.move for step in game.steps]
    last = solver.review(
        start, kept, seconds=WAY_BACK_SECONDS, memory_mb=SEARCH_MEMORY_MB
    ).last_winnable
    undos = None if last is None else len(kept) - last
    return {"verdict": "winnable" if undos == 0 else _OUTLOOKS[found.status], "undos": undos}


def _reporter(job: Job) -> Callable[[float], None]:
    def report(progress: float) -> None:
        if progress >= job.progress + PROGRESS_STEP:
            job.progress = progress
            queue.record(job, progress=round(progress, 2))

    return report


def _open_game(job: Job) -> tuple[spider.Position, list[str]]:
    assert job.game
    job.game.deal.require_open()
    moves, _ = moves_and_times(job.game)
    return job.game.deal.start(), moves[: job.move_count]
