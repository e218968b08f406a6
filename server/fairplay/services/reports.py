"""Players' reports, and the review queue that they join."""

from datetime import timedelta

from django.utils import timezone

from server.accounts.models import Player
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import MAX_REPEATED_REPORTS, REPEATED_REPORT_DAYS
from server.fairplay.models import Matter
from spider.words import say


def report_player(reporter: Player, player: Player, reason: str, *, for_name: bool) -> None:
    if player == reporter:
        raise ApiError("forbidden", say("You cannot report yourself."))
    matter = Matter(id=player.id, kind=Matter.Kind.PLAYER, player=player)
    add(reporter, matter, reason, player.username if for_name else "")


def report_named(reporter: Player, kind: Matter.Kind, id: str, name: str, reason: str) -> None:
    """A club or a tournament, which the reporter must be allowed to see."""
    add(reporter, Matter(id=id, kind=kind, name=name), reason, name)


@writing()
def add(reporter: Player, about: Matter, reason: str, name: str = "") -> None:
    """Every report is kept or refused, but for the twin of one that is still waiting."""
    if reporter.guest:
        raise ApiError("forbidden", say("Sign up to send a report."))
    matter = queue(about)
    theirs = matter.reports.filter(reporter=reporter)
    if theirs.filter(reason=reason, name=name, created_at__gte=matter.queued_at).exists():
        return
    lately = theirs.filter(created_at__gt=timezone.now() - timedelta(days=REPEATED_REPORT_DAYS))
    if lately.count() >= MAX_REPEATED_REPORTS:
        message = say("You have reported this several times already, so this report was not sent.")
        raise ApiError("full", message)
    matter.reports.create(reporter=reporter, reason=reason, name=name)


@writing()
def queue(about: Matter) -> Matter:
    """The stored matter that `about` describes, locked. One that is waiting keeps its place."""
    Matter.objects.bulk_create([about], ignore_conflicts=True)
    matter = Matter.objects.select_for_update().get(id=about.id)
    matter.name, matter.queued_at = about.name, matter.queued_at or timezone.now()
    matter.save()
    return matter


@writing()
def close(matter_id: str) -> None:
    Matter.objects.filter(id=matter_id).update(queued_at=None)


@writing()
def reopen(matter_id: str) -> None:
    Matter.objects.filter(id=matter_id, queued_at=None).update(queued_at=timezone.now())
