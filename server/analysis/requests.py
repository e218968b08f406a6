"""Asks for searches. A worker does them; nothing is searched inside a web request."""

from django.conf import settings

from server.accounts.models import Player
from server.analysis.models import Job, Kind, Priority, review_topic
from server.api import rates
from server.database import writing
from server.deals.models import Deal
from server.deals.services import require_open
from server.errors import ApiError
from server.games import selectors
from server.games.models import Game
from server.limits import MAX_WAITING_SEARCHES
from server.live.announcing import announce


@writing()
def rate_daily(deal: Deal) -> None:
    kinds = (Kind.PAR, Kind.GRADE)
    Job.objects.bulk_create(Job(kind=kind, deal=deal, priority=Priority.DAILY) for kind in kinds)


@writing()
def find_par(deal: Deal, priority: Priority) -> None:
    if deal.par is None:
        job = Job(kind=Kind.PAR, deal=deal, priority=priority)
        Job.objects.bulk_create([job], ignore_conflicts=True)
        deal.jobs.filter(kind=Kind.PAR, priority__lt=priority).update(priority=priority)


def review(player: Player, game: Game) -> Job:
    """The review of an ended game. It is made once, and kept for everyone."""
    job = _ask(Kind.REVIEW, player, game)
    announce(review_topic(game.id))
    return job


def outlook(player: Player, game: Game) -> Job:
    """Whether `game` can still be won. It replaces the answer about an earlier move."""
    return _ask(Kind.OUTLOOK, player, game)


@writing()
def _ask(kind: Kind, player: Player, game: Game) -> Job:
    require_open(game.deal)
    if not selectors.locked_games().filter(id=game.id).first():
        raise selectors.no_such_game()
    if job := game.jobs.filter(kind=kind).first():
        if job.move_count == game.move_count and not job.failed:
            return job
        job.delete()
    _charge(player)
    return Job.objects.create(kind=kind, game=game, move_count=game.move_count, asked_by=player)


def _charge(player: Player) -> None:
    waiting = player.jobs.filter(finished_at=None).count()
    if settings.RATE_LIMITS and waiting >= MAX_WAITING_SEARCHES:
        message = f"You have {waiting} reviews waiting. Ask again when one is done."
        raise ApiError("rate_limited", message, retry_after=10)
    rates.spend("solving", player.id)
