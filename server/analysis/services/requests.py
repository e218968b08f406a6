"""Asks for searches. A worker does them; nothing is searched inside a web request."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Q
from django.utils import timezone

from server.accounts.models import Player
from server.accounts.selectors import lock_player
from server.analysis.models import Job, Kind, Priority, job_topic
from server.api import rates
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import MAX_PARS_AN_HOUR, MAX_WAITING_SEARCHES
from server.deals.models import Deal
from server.games.models import Event, Game, Status
from server.games.selectors.games import locked_games, no_such_game
from server.games.services import playing
from server.realtime.announcing import announce
from spider.words import say_counted


@writing()
def rate_daily(deal: Deal) -> None:
    kinds = (Kind.PAR, Kind.GRADE)
    Job.objects.bulk_create(Job(kind=kind, deal=deal, priority=Priority.DAILY) for kind in kinds)


def find_par(game: Game) -> None:
    """For an ended game's deal, unless its player has had their share of the searches for now."""
    deal, won = game.deal, game.status == Status.WON
    priority = Priority.ORDINARY if won else Priority.UNFINISHED_GAME
    if deal.par is not None:
        return
    known = deal.jobs.filter(kind=Kind.PAR).values_list("priority", flat=True).first()
    if known is None and _may_have_par(game.player_id):
        job = Job(kind=Kind.PAR, deal=deal, priority=priority, asked_by_id=game.player_id)
        with writing():
            Job.objects.bulk_create([job], ignore_conflicts=True)
    elif known is not None and known < priority:
        with writing():
            deal.jobs.filter(kind=Kind.PAR, priority__lt=priority).update(priority=priority)


def find_par_after(event: Event) -> None:
    """A game has ended."""
    if event.game and event.game.move_count:
        find_par(event.game)


def _may_have_par(player_id: str) -> bool:
    if not settings.RATE_LIMITS:
        return True
    asked = Job.objects.filter(kind=Kind.PAR, asked_by=player_id)
    this_hour = asked.filter(created_at__gt=timezone.now() - timedelta(hours=1))
    counts = this_hour.aggregate(all=Count("id"), waiting=Count("id", filter=Q(finished_at=None)))
    return bool(counts["waiting"] < MAX_WAITING_SEARCHES and counts["all"] < MAX_PARS_AN_HOUR)


def review(player: Player, game: Game) -> Job:
    """The review of an ended game. It is made once, and kept for everyone."""
    playing.require_fair_help(player, game)
    job = _ask(Kind.REVIEW, player, game)
    announce(job_topic(Kind.REVIEW, game.id))
    return job


def coach(player: Player, game: Game) -> Job:
    """The coach's report on an ended game. It too is made once, and kept for everyone."""
    playing.require_fair_help(player, game)
    job = _ask(Kind.COACH, player, game)
    announce(job_topic(Kind.COACH, game.id))
    return job


def outlook(player: Player, game: Game) -> Job:
    """Whether `game` can still be won. It replaces the answer about an earlier move."""
    return _ask(Kind.OUTLOOK, player, game)


@writing()
def _ask(kind: Kind, player: Player, game: Game) -> Job:
    game.deal.require_open()
    if not locked_games().filter(id=game.id).first():
        raise no_such_game()
    if job := game.jobs.filter(kind=kind).first():
        if job.move_count == game.move_count and not (job.failed or job.outdated):
            return job
        job.delete()
    _charge(player)
    return Job.objects.create(kind=kind, game=game, move_count=game.move_count, asked_by=player)


def _charge(player: Player) -> None:
    lock_player(player)
    waiting = player.jobs.filter(finished_at=None, game__isnull=False).count()
    if settings.RATE_LIMITS and waiting >= MAX_WAITING_SEARCHES:
        message = say_counted(
            "You have %(count)s report or review waiting. Ask again when one is done.",
            "You have %(count)s reports or reviews waiting. Ask again when one is done.",
            waiting,
        )
        raise ApiError("rate_limited", message, retry_after=10)
    rates.spend("solving", player.id)
