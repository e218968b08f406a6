"""The computer as a rival: the built-in player, making one move at a time at a person's pace.

It is shown the view that a person would see, and its moves go through the same service.
"""

import random
import time
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import Final

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

import spider
from server import searches
from server.accounts.models import Player, name_key
from server.accounts.selectors import lock_player
from server.challenges.models import Origin, Plan, Seat
from server.challenges.models.terms import SECONDS_A_MOVE
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import MAX_COMPUTER_RACES
from server.games.models import Game, Status
from server.games.selectors.games import games_in_full
from server.games.selectors.standings import standings
from server.games.services import playing
from server.searches import work
from spider.words import say_counted

#: It looks at a card that has just turned up for this many moves' time.
THINKING: Final = 2.0
#: A pause is between these shares of its usual length.
UNEVENNESS: Final = (0.6, 1.4)
#: After a longer delay, such as a restart, it does not hurry to make up the time.
CATCH_UP: Final = timedelta(seconds=1)
#: One sweep's work. With too many races, the computer slows down and the server does not.
SWEEP_SECONDS: Final = 0.25


def seat(strength: str) -> Seat:
    name = _name(strength)
    account = {"username": name, "bot": True, "password": make_password(None)}
    player, _ = Player.objects.get_or_create(name_key=name_key(name), defaults=account)
    return Seat(player=player, strength=strength)


def is_computer(player: Player) -> bool:
    return player.username in map(_name, SECONDS_A_MOVE)


def require_room(player: Player) -> None:
    """Call it in the transaction that makes the race. Raises `rate_limited`."""
    if not settings.RATE_LIMITS:
        return
    lock_player(player)
    races = player.seats.filter(
        challenge__origin=Origin.COMPUTER, challenge__contest__closed_at=None
    )
    its_seats = Seat.objects.filter(challenge__in=races.values("challenge")).exclude(strength="")
    if its_seats.filter(game__ended_at=None).count() >= MAX_COMPUTER_RACES:
        message = say_counted(
            "You have %(count)s race with the computer. End or leave one first.",
            "You have %(count)s races with the computer. End or leave one first.",
            MAX_COMPUTER_RACES,
        )
        raise ApiError("rate_limited", message, retry_after=30)


def play_due_moves() -> None:
    """It searches, so only a worker calls it. What there is no time for stays due."""
    deadline = time.monotonic() + SWEEP_SECONDS
    for plan in _due_in_turn():
        with suppress(ApiError):  # the game has just ended, or another worker has moved
            _take_turn(plan)
        if time.monotonic() > deadline:
            return


def _due_in_turn() -> list[Plan]:
    """The longest overdue first, but every rival's first race before anybody's second."""
    rivals = Seat.objects.filter(challenge__contest=OuterRef("game__contest"), strength="")
    due = Plan.objects.filter(moves_at__lte=timezone.now()).order_by("moves_at")
    by_rival: dict[str | None, list[Plan]] = defaultdict(list)
    for plan in due.annotate(rival=Subquery(rivals.values("player")[:1])):
        by_rival[plan.rival].append(plan)
    return [plan for turn in zip_longest(*by_rival.values()) for plan in turn if plan]


def _name(strength: str) -> str:
    """Nobody can register it, since names have no spaces."""
    return f"Computer ({strength})"


def _take_turn(plan: Plan) -> None:
    game = games_in_full().filter(id=plan.game_id).first()
    if game is None or not game.playing:
        with writing():
            Plan.objects.filter(pk=plan.pk).delete()
    elif _is_decided(game):
        playing.resign(game.player, game.id, timezone.now())
    elif spider.can_finish(game.position):
        playing.finish(game.player, game.id, timezone.now())
    elif left := plan.line.split()[game.move_count - plan.after :]:
        _move(plan, game, left)
    else:
        _think(plan, game)


def _is_decided(game: Game) -> bool:
    """Whether its rival has stopped and no move could change the result, so nobody need wait."""
    assert game.contest is not None
    ranks = {each: rank for rank, each in standings(game.contest)}
    rival = next((each for each in ranks if each != game), None)
    if rival is None or rival.status == Status.WON:
        return True
    # It never undoes, so once ahead it stays ahead.
    return not rival.playing and ranks[rival] == 2


def _think(plan: Plan, game: Game) -> None:
    line = searches.run(work.computers_line, game.position.view(), plan.strength, game.deal_id)
    if not line:
        playing.resign(game.player, game.id, timezone.now())
        return
    moves_at = _after_pause(plan, THINKING)
    with writing():
        _unchanged(plan).update(line=line, after=game.move_count, moves_at=moves_at)


def _move(plan: Plan, game: Game, left: list[str]) -> None:
    with writing():
        # The last move of a line is followed at once by thinking, which has its own pause.
        claimed = _unchanged(plan).update(moves_at=_after_pause(plan, 1 if left[1:] else 0.01))
    if claimed:
        playing.submit(game.player, game.id, game.move_count, left[:1], timezone.now())


def _unchanged(plan: Plan) -> QuerySet[Plan]:
    """Empty if another worker has taken this turn."""
    return Plan.objects.filter(pk=plan.pk, moves_at=plan.moves_at)


def _after_pause(plan: Plan, moves: float) -> datetime:
    seconds = SECONDS_A_MOVE[plan.strength] * moves * random.uniform(*UNEVENNESS)
    return max(plan.moves_at, timezone.now() - CATCH_UP) + timedelta(seconds=seconds)
