"""Finds those who are waiting for a rival.

Blocks play no part here, because the counts that are shown would give one away.
"""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from server.accounts.models import Player
from server.challenges.models import Origin, Seat, Ticket, terms
from server.games.models import Mode
from server.games.models.eligibility import Use, counting_for

#: Seats in challenges that async pairing made.
ASYNC_PAIRED = Q(challenge__origin=Origin.PAIRING, challenge__mode=Mode.ASYNC)
#: Of those, the first player's while there is no second.
UNPAIRED = ASYNC_PAIRED & Q(challenge__paired_at=None, challenge__contest__closed_at=None)


def queue_for(player: Player | None, now: datetime) -> QuerySet[Ticket]:
    """Those whom the player could race now. A visitor is taken for a person."""
    waiting = Ticket.objects.filter(
        race=None,
        asked_at__gte=now - terms.TICKET_LIFE,
        player__bot=bool(player and player.bot),
        player__is_active=True,
    )
    return waiting.exclude(player=player) if player else waiting


def results_for(player: Player | None, now: datetime) -> QuerySet[Seat]:
    """The ended games that the player could be paired with, oldest first."""
    ended = Q(game__ended_at__isnull=False) | Q(game__deadline__lte=now)
    seats = Seat.objects.filter(
        UNPAIRED & ended & counting_for(Use.STANDINGS, "game__"),
        challenge__contest__closes_at__gt=now,
        challenge__contest__exposed=False,
        player__bot=bool(player and player.bot),
    )
    barred = [player.id, *_met_enough(player, now)] if player else []
    return seats.exclude(player__in=barred).order_by("challenge__contest")


def _met_enough(player: Player, now: datetime) -> list[str]:
    lately = player.seats.filter(challenge__paired_at__gt=now - timedelta(days=1))
    seats = Seat.objects.filter(challenge__in=lately.values("challenge"))
    meetings = Counter(seats.values_list("player", flat=True))
    return [rival for rival, count in meetings.items() if count >= terms.MEETINGS_A_DAY]
