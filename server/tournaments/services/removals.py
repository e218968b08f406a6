"""Keeps a player out of a tournament and of its later weeks, and lets them back in."""

from collections.abc import Iterator

from django.db.models import Q

from server.accounts.models import Player
from server.clubs.selectors import clubs
from server.games.models import Phase
from server.tournaments.models import EntrantState, News, Tournament
from server.tournaments.services import entering, lifecycle, notices, telling


def remove(tournament: Tournament, player: Player) -> None:
    """The tournament must be locked."""
    changed = []
    for week in _from_now_on(tournament):
        entrant, made = week.entrants.get_or_create(player=player)
        if entrant.state != EntrantState.REMOVED:
            entrant.state_before = "" if made else entrant.state
            entrant.state = EntrantState.REMOVED
            entrant.save(update_fields=["state", "state_before"])
            entering.resign_round(week, player)
            telling.of_changed_results(week)
            changed.append(week)
    _tell(changed, player, News.REMOVED)


def readmit(tournament: Tournament, player: Player) -> None:
    """They get back their place and their results. The tournament must be locked."""
    changed = []
    for week in _from_now_on(tournament):
        if entrant := week.entrants.filter(player=player, state=EntrantState.REMOVED).first():
            if entrant.state_before:
                entering.require_place(week)
                entrant.state = entrant.state_before
                entrant.save(update_fields=["state"])
            else:
                entrant.delete()
            telling.of_changed_results(week)
            changed.append(week)
    _tell(changed, player, News.READMITTED)


def _from_now_on(tournament: Tournament) -> Iterator[Tournament]:
    """It and its later weeks, each locked. One that is over stays as it ended."""
    if not tournament.is_over:
        yield tournament
    later = Q(status=Phase.OPEN) | Q(status=Phase.RUNNING, created_at__gt=tournament.created_at)
    series, done = Tournament.objects.filter(later, series=tournament.series), [tournament.id]
    # Asked anew each time, since a week that starts meanwhile makes another.
    while left := series.exclude(id__in=done).order_by("created_at").first():
        done.append(left.id)
        with lifecycle.changing(left.id) as week:
            if not week.is_over:
                yield week


def _tell(weeks: list[Tournament], player: Player, news: News) -> None:
    """Once for the whole series, and only if the player can still see it."""
    for first in weeks[:1]:
        notices.forget(Tournament.objects.filter(series=first.series), player)
        if not first.club_id or clubs.is_member(player, first.club_id):
            notices.tell(first, [player.id], news)
