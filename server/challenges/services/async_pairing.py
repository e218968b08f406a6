"""Pairing across time: play a sealed deal now, and whoever asks next plays against that result."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Challenge, Origin, Seat, terms
from server.challenges.selectors.pairing import ASYNC_PAIRED, UNPAIRED, results_for
from server.challenges.selectors.peace import kept_apart_from
from server.challenges.services import creating, lifecycle, matchmaking
from server.core.database import writing
from server.core.errors import ApiError
from server.deals.services import deals
from server.games.models import Mode
from server.games.services import contests
from spider.words import say, say_counted

#: If others take this many results from under a player's nose, the player begins a new deal.
TRIES = 5


def ask(player: Player, suits: int, charge: Callable[[], None]) -> Challenge:
    """The same challenge until the player has begun it. `charge` may refuse by raising."""
    if player.guest:
        raise ApiError(
            "forbidden", say("This is always rated, so it needs an account. Sign up first.")
        )
    lifecycle.catch_up(Challenge.objects.filter(seat__player=player))
    with writing():
        matchmaking.locked_ticket(player)
        found = _unbegun(player, suits)
        if found is None:
            charge()
            found = _take_result(player, suits) or _open_new(player, suits)
    return lifecycle.current(found)


def _unbegun(player: Player, suits: int) -> str | None:
    seats = player.seats.filter(
        ASYNC_PAIRED,
        game=None,
        challenge__contest__closed_at=None,
        challenge__contest__exposed=False,
        challenge__contest__deal__suits=suits,
    )
    return seats.values_list("challenge", flat=True).first()


def _take_result(player: Player, suits: int) -> str | None:
    now = timezone.now()
    oldest = results_for(player, now).filter(
        ~kept_apart_from(player), challenge__contest__deal__suits=suits
    )
    for challenge_id in list(oldest.values_list("challenge", flat=True)[:TRIES]):
        with lifecycle.changing(challenge_id) as challenge:
            if challenge.paired_at is None and challenge.contest.takes_entrants(now):
                challenge.roster.append(Seat.objects.create(challenge=challenge, player=player))
                challenge.paired_at = now
                challenge.save(update_fields=["paired_at"])
                to_play = timedelta(seconds=terms.RACE_LIMIT)
                contests.extend(challenge.contest, now + terms.TIME_TO_BEGIN, to_play)
                return challenge.id
    return None


def _open_new(player: Player, suits: int) -> str:
    if settings.RATE_LIMITS and player.seats.filter(UNPAIRED).count() >= terms.MAX_UNPAIRED:
        message = say_counted(
            "%(count)s of your games is waiting for a rival. Try again later.",
            "%(count)s of your games are waiting for a rival. Try again later.",
            terms.MAX_UNPAIRED,
        )
        raise ApiError("rate_limited", message, retry_after=3600)
    options = creating.Options(Mode.ASYNC, time_limit=terms.RACE_LIMIT)
    seats = [Seat(player=player)]
    return creating.create(deals.take_sealed(suits), Origin.PAIRING, options, seats).id
