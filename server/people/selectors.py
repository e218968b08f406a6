"""Finds players, and what anyone may know of their play."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from server.accounts.models import Player, name_key
from server.challenges.models import Challenge, terms
from server.database import SQLITE
from server.games.models import Contest, Game
from server.tournaments.selectors.tournaments import shown_on_profiles

_LAST_CHARACTER = chr(0x10FFFF)


def players_beginning(text: str) -> QuerySet[Player]:
    """Those who could be challenged by name. Only the computer and the deleted have a space."""
    key = name_key(text)
    # SQLite uses the index only for a range, which PostgreSQL's collations would get wrong.
    start = (
        Q(name_key__range=(key, key + _LAST_CHARACTER)) if SQLITE else Q(name_key__startswith=key)
    )
    found = Player.objects.filter(start, guest=False, is_active=True)
    return found.exclude(name_key__contains=" ").order_by("name_key")


def public_games(player: Player) -> QuerySet[Game]:
    """Ended games in dailies and in finished challenges and tournaments, newest first.

    A challenge's page leads to its rematches, so it is left out while any of those is not over,
    and for an hour after a race whose rematch would have free seats.
    """
    just_closed = Q(contest__closed_at__gt=timezone.now() - terms.LOBBY_LIFE)
    joinable = Q(contest__closed_at=None) | (just_closed & Q(room_seats__gt=F("contest__capacity")))
    live = Challenge.objects.filter(joinable, series=OuterRef("contest__challenge__series"))
    finished = Q(contest__kind="challenge", contest__status=Contest.Status.CLOSED) & ~Exists(live)
    shown = shown_on_profiles().filter(rounds__contest=OuterRef("contest"))
    others = Q(contest__kind="daily") | Q(Exists(shown), contest__kind="tournament")
    games = player.games.filter(others | finished, ended_at__isnull=False)
    return games.select_related("deal", "contest").order_by("-created_at", "id")
