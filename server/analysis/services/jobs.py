"""What each kind of job searches for, and where it keeps the answer."""

from collections.abc import Callable, Mapping

import spider
from server import searches
from server.analysis.models import Job, Priority
from server.analysis.services import queue
from server.core.database import writing
from server.deals.models import Deal
from server.deals.services.pool import SECONDS_FOR_PROOF
from server.games.selectors.moves import moves_and_times
from server.realtime.announcing import LATEST_TOLD, announce
from server.searches import work

PAR_SECONDS = 1.0
DAILY_PAR_SECONDS = 5.0
#: Leaves room, within the ten seconds that a review may take, for the queue and for the last push.
REVIEW_SECONDS = 7.0
OUTLOOK_SECONDS = 3.0
#: For finding the last winnable position, when an outlook has found no win.
WAY_BACK_SECONDS = 3.0
#: Progress is stored and pushed in steps of this much.
PROGRESS_STEP = 0.05


def par(job: Job) -> dict[str, object]:
    assert job.deal
    seconds = DAILY_PAR_SECONDS if job.priority == Priority.DAILY else PAR_SECONDS
    found = searches.run(work.winning_line, job.deal.start(), seconds, short=True)
    if not (found or job.deal.solution):  # a busy machine may have left it no time at all
        found = searches.run(work.proof, job.deal.start(), SECONDS_FOR_PROOF)
    with writing():
        deal = Deal.objects.select_for_update(no_key=True).get(id=job.deal.id)
        known = [line for line in (deal.solution, found) if line]
        if known:
            deal.solution = min(known, key=lambda line: len(line.split()))
            deal.par, deal.winnable = len(deal.solution.split()), True
            deal.save(update_fields=["solution", "par", "winnable"])
            _announce(deal)
    return {}


def grade(job: Job) -> dict[str, object]:
    assert job.deal
    found = searches.run(work.win_rate, job.deal.start())
    with writing():
        Deal.objects.filter(id=job.deal.id).update(win_rate=found)
        _announce(job.deal)
    return {}


def review(job: Job) -> dict[str, object]:
    return searches.run(work.review, *_open_game(job), REVIEW_SECONDS, progress=_reporter(job))


def coach(job: Job) -> Mapping[str, object]:
    return searches.run(work.coaching, *_open_game(job), progress=_reporter(job))


def outlook(job: Job) -> dict[str, object]:
    return searches.run(work.outlook, *_open_game(job), OUTLOOK_SECONDS, WAY_BACK_SECONDS)


def _announce(deal: Deal) -> None:
    """To the sockets of its games, and of the latest contests on it."""
    topics = deal.contests.order_by("-id").values_list("topic", flat=True)
    announce(deal.topic, *topics[:LATEST_TOLD])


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
