"""Finds what is live or coming."""

from typing import Any

from django.db.models import Case, F, QuerySet, Value, When
from django.db.models.functions import Coalesce

from server.challenges.models import Challenge
from server.games.models import Contest, Phase
from server.tournaments.models import Tournament
from server.tournaments.selectors.tournaments import UNFINISHED


def listed() -> QuerySet[Any, tuple[str, str, int, Any]]:
    """The kind, id, group and time of each. Those under way come first, then open lobbies, and
    then those that are scheduled, soonest first."""
    races = Challenge.objects.filter(listed=True, contest__closed_at=None).annotate(
        kind=Value("race"),
        group=Case(When(contest__status=Contest.Status.OPEN, then=0), default=1),
        at=F("created_at"),
    )
    tournaments = Tournament.objects.filter(listed=True, status__in=UNFINISHED).annotate(
        kind=Value("tournament"),
        group=Case(When(status=Phase.RUNNING, then=0), When(starts_at=None, then=1), default=2),
        at=Coalesce("starts_at", "created_at"),
    )
    columns = ("kind", "id", "group", "at")
    both = races.values_list(*columns).union(tournaments.values_list(*columns), all=True)
    return both.order_by("group", "at", "id")
