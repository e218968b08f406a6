"""Finds what is shown of tournaments away from their own pages."""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce

from server.accounts.models import Player
from server.games.models import Contest, Phase
from server.tournaments.models import Tournament
from server.tournaments.selectors.tournaments import UNFINISHED


def played_in(contest: Contest, viewer: Player | None) -> bool:
    return viewer is not None and contest.games.filter(player=viewer).exists()


def on_profiles() -> Q:
    """A page leads to the next week's, so an unlisted one waits until its series has ended."""
    joinable = Tournament.objects.filter(
        series=OuterRef("series"), status__in=UNFINISHED, listed=False
    )
    shown = Tournament.objects.filter(~Exists(joinable), status=Phase.FINISHED, club=None)
    return Q(Exists(shown.filter(rounds__contest=OuterRef("contest"))))


def listed() -> QuerySet[Tournament]:
    """Those under way come first, then those with no start, and then the scheduled ones."""
    return Tournament.objects.filter(listed=True, status__in=UNFINISHED).annotate(
        group=Case(When(status=Phase.RUNNING, then=0), When(starts_at=None, then=1), default=2),
        at=Coalesce("starts_at", "created_at"),
    )
