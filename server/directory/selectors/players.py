"""Finds players, and what anyone may know of their play."""

from functools import reduce
from operator import or_

from django.db.models import Case, Q, QuerySet, When

from server.accounts.models import Player
from server.core.spellings import unaccented
from server.games.models import Game
from server.games.models.kinds import KINDS


def players_matching(text: str) -> QuerySet[Player]:
    """Those who could be challenged by name. Only the computer and the deleted have a space."""
    key = unaccented(text)
    found = Player.objects.filter(search_key__contains=key, guest=False, is_active=True)
    later = Case(When(search_key=key, then=0), When(search_key__startswith=key, then=1), default=2)
    found = found.exclude(name_key__contains=" ").order_by(later, "name_key")
    return found if key else found.none()


def public_games(player: Player) -> QuerySet[Game]:
    """The ended games that their kinds of contest show on a profile, newest first."""
    shown = (Q(contest__kind=name) & kind.on_profiles() for name, kind in KINDS.items())
    games = player.games.filter(reduce(or_, shown), ended_at__isnull=False)
    return games.select_related("deal", "contest").order_by("-created_at", "id")
