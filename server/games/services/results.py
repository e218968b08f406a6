"""Gives a game its result, and lets the screen or an operator change whether that counts."""

from collections.abc import Sequence
from datetime import datetime

from django.conf import settings

from server.core.database import writing
from server.core.statements import Table
from server.games.models import Event, Game, Status
from server.games.selectors.games import locked_games
from server.games.services import boards, events
from server.realtime.announcing import announce

_save_expiry = Table(Game).updater("status", "ended_at", "clock_ms", "running_since", "also_ran")


def end(game: Game, status: Status, now: datetime) -> None:
    """The game must be locked, and still be playing."""
    game.stop_clock(now)
    game.status, game.ended_at = status, now
    if status == Status.WON:
        game.held = _is_too_fast(game)
        game.demoted = game.looked_ahead and game.contest is not None and game.contest.clean_first
    game.save()
    _publish(game, Event.Kind.GAME_ENDED)


def expire(games: Sequence[Game], now: datetime) -> None:
    """`end`, for many games of one contest at once, each at its deadline if that has passed."""
    for game in games:
        game.status, game.ended_at = Status.EXPIRED, min(now, game.deadline or now)
        game.stop_clock(game.ended_at)
    boards.list_also_rans(games)
    for game in games:
        _save_expiry(game)
    events.record_each(Event.Kind.GAME_ENDED, games)
    announce(*{topic for game in games for topic in game.topics})


@writing()
def hold(game: Game) -> None:
    """Keep a result off the boards and ratings, unless an operator has approved it."""
    game = locked_games().get(id=game.id)
    _set(game, held=not game.approved)


@writing()
def approve(game: Game) -> None:
    _set(locked_games().get(id=game.id), held=False, approved=True)


@writing()
def withdraw_approval(game: Game, *, held: bool) -> None:
    _set(locked_games().get(id=game.id), held=held, approved=False)


@writing()
def set_voided(game: Game, voided: bool) -> None:
    _set(locked_games().get(id=game.id), voided=voided)


def _set(game: Game, **flags: bool) -> None:
    if any(getattr(game, flag) != value for flag, value in flags.items()):
        for flag, value in flags.items():
            setattr(game, flag, value)
        game.save(update_fields=list(flags))
        _publish(game, Event.Kind.RESULT_CHANGED)


def _publish(game: Game, kind: Event.Kind) -> None:
    boards.relist(game)
    events.record(kind, game.contest, game)
    announce(*game.topics)


def _is_too_fast(game: Game) -> bool:
    least_ms: int = settings.MIN_MS_PER_MOVE * (game.move_count - game.auto_moves)
    return game.ranked and not game.player.bot and game.clock_ms < least_ms
