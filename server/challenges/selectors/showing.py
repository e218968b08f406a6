"""Finds the challenges that profiles and listings show to anyone."""

from collections.abc import Sequence

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from server.challenges.models import Challenge, Seat, terms
from server.games.models import Contest, Game


def on_profiles() -> Q:
    """A finished challenge's page leads to its rematches, so it is left out while any of those is
    not over, and for an hour after a race whose rematch would have free seats."""
    just_closed = Q(contest__closed_at__gt=timezone.now() - terms.LOBBY_LIFE)
    joinable = Q(contest__closed_at=None) | (just_closed & Q(room_seats__gt=F("contest__capacity")))
    live = Challenge.objects.filter(joinable, series=OuterRef("contest__challenge__series"))
    return Q(~Exists(live), contest__status=Contest.Status.CLOSED)


def places(games: Sequence[Game]) -> dict[str, int]:
    """In each game's own challenge, and not in one that it was carried into."""
    seats = Seat.objects.filter(game__in=games, challenge__contest=F("game__contest"))
    return {game: place for game, place in seats.values_list("game", "place") if place}


def listed() -> QuerySet[Challenge]:
    """Those under way come before open lobbies."""
    return Challenge.objects.filter(listed=True, contest__closed_at=None).annotate(
        group=Case(When(contest__status=Contest.Status.OPEN, then=0), default=1),
        at=F("created_at"),
    )
