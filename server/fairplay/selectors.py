"""Finds the results that have something against them, or may yet have."""

from django.db.models import Q, QuerySet

from server.accounts.models import Player
from server.fairplay.models import Case, Matter, Screening
from server.games.models import Contest, Event
from server.games.models.eligibility import Use, counting_for


def review_queue() -> QuerySet[Matter]:
    """Voiding a result or banning a player takes it out, and undoing that puts it back."""
    counted = Q(case=None) | counting_for(Use.STANDINGS, through="case__game__")
    unbanned = Q(player=None) | Q(player__is_active=True)
    return Matter.objects.filter(counted, unbanned, queued_at__isnull=False)


def once_suspect(contest: Contest) -> QuerySet[Case]:
    """The results that were held, whatever was then decided. Raises `sealed` while the deal is."""
    contest.deal.require_open()
    cases = Case.objects.filter(game__contest=contest).exclude(signs=[])
    return cases.select_related("game__player").order_by("game")


def unseen_cases(player: Player) -> QuerySet[Case]:
    """Newest first. It starts from the few that are unseen, and not from the player's games."""
    unseen = Case.objects.filter(unseen=True, game__player=player)
    return unseen.select_related("game__deal", "game__contest").order_by(
        "-game__created_at", "game"
    )


def is_screened(contest: Contest) -> bool:
    """Whether it has closed, and the screen has nothing more to say of it.

    A game passes from its event to the queue in one transaction, so they are asked in that order.
    """
    unqueued = contest.events.filter(kind=Event.Kind.GAME_ENDED, due_at__isnull=False)
    queued = Screening.objects.filter(game__contest=contest, due_at__isnull=False)
    return contest.is_closed and not unqueued.exists() and not queued.exists()
