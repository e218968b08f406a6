"""Finds what a matter or a decision is about, and whom that concerns."""

from typing import TypeAlias, cast

from django.apps import apps
from django.db.models import Q, QuerySet

from server.accounts.models import Player
from server.clubs.models import Club
from server.clubs.selectors.clubs import current
from server.fairplay.models import Matter
from server.games.models import Game
from server.operations.models import Decision
from server.tournaments.models import Tournament

Subject: TypeAlias = Game | Player | Club | Tournament | Matter

MODERATE = "operations.moderate"


def subject_of(record: Matter | Decision) -> Subject | None:
    """None if it has been deleted."""
    if isinstance(record, Decision):
        found = apps.get_model(record.kind)._base_manager.filter(pk=record.subject_id).first()
        return cast(Subject | None, found)
    if record.kind == Matter.Kind.CLUB:
        return Club.objects.filter(id=record.id).first()
    if record.kind == Matter.Kind.TOURNAMENT:
        return Tournament.objects.filter(id=record.id).first()
    return record.case.game if record.case else record.player


def player_of(subject: Subject | None) -> Player | None:
    """Whose account or result it is."""
    if isinstance(subject, Matter):
        return player_of(subject_of(subject))
    if isinstance(subject, Game):
        return subject.player
    return subject if isinstance(subject, Player) else None


def answerable_for(subject: Subject | None) -> list[Player]:
    """Its player, its owners or its organiser."""
    if isinstance(subject, Matter):
        return answerable_for(subject_of(subject))
    if isinstance(subject, Club):
        owners = current().filter(club=subject, owner=True).select_related("player")
        return [owner.player for owner in owners]
    player = subject.organiser if isinstance(subject, Tournament) else player_of(subject)
    return [player] if player else []


def about_staff() -> QuerySet[Matter]:
    """The matters for which a member of staff answers."""
    clubs = current().filter(owner=True, player__is_staff=True).values("club")
    tournaments = Tournament.objects.filter(organiser__is_staff=True).values("id")
    theirs = Q(player__is_staff=True) | Q(case__game__player__is_staff=True)
    return Matter.objects.filter(theirs | Q(id__in=clubs) | Q(id__in=tournaments))


def decisions_on(matter: Matter) -> QuerySet[Decision]:
    """Newest first. A ban of a result's player is among them."""
    ids = [matter.id, *([matter.case.game.player_id] if matter.case else [])]
    return Decision.objects.filter(subject_id__in=ids).select_related("moderator").order_by("-id")


def can_be_undone(decision: Decision) -> bool:
    """Decisions about one thing are undone from the latest backwards."""
    standing = Decision.objects.filter(subject_id=decision.subject_id, undoes=None, undone_by=None)
    return standing.order_by("id").last() == decision
