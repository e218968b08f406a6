"""Keeps a player out of a tournament and of its later weeks, and lets them back in."""

from collections.abc import Iterator

from server.accounts.models import Player
from server.tournaments.models import EntrantState, News, Tournament
from server.tournaments.services import entering, lifecycle, notices, telling


def remove(tournament: Tournament, player: Player) -> None:
    """The tournament must be locked."""
    for week in _from_now_on(tournament):
        entrant, made = week.entrants.get_or_create(player=player)
        if entrant.state != EntrantState.REMOVED and not week.is_over:
            entrant.state_before = "" if made else entrant.state
            entrant.state = EntrantState.REMOVED
            entrant.save(update_fields=["state", "state_before"])
            entering.resign_round(week, player)
            telling.of_changed_results(week)
            notices.forget_changes(week, player)
            if week == tournament:
                notices.tell(week, [player.id], News.REMOVED)
        elif made:
            entrant.delete()


def readmit(tournament: Tournament, player: Player) -> None:
    """They get back their place and their results. The tournament must be locked."""
    for week in _from_now_on(tournament):
        if entrant := week.entrants.filter(player=player, state=EntrantState.REMOVED).first():
            if entrant.state_before:
                entering.require_place(week)
                entrant.state = entrant.state_before
                entrant.save(update_fields=["state"])
            else:
                entrant.delete()
            telling.of_changed_results(week)
            if week == tournament:
                notices.tell(week, [player.id], News.READMITTED)


def _from_now_on(tournament: Tournament) -> Iterator[Tournament]:
    """Each is locked, the earliest first."""
    yield tournament
    later = tournament.following_id
    while later:
        with lifecycle.changing(later) as week:
            yield week
        later = week.following_id
