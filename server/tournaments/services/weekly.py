"""Makes next week's tournament, when this week's starts."""

from django.db.models import Exists, OuterRef
from django.utils import timezone

from server.tournaments.models import Entrant, EntrantState, Tournament, terms
from server.tournaments.selectors.tournaments import UNFINISHED

_KEPT = (
    *("name", "organiser_id", "club_id", "listed", "mode", "suits", "league", "undo"),
    "moderated",
    *("round_count", "time_limit", "break_seconds", "window", "weekly_from", "time_zone", "series"),
)


def following(tournament: Tournament) -> Tournament | None:
    """It is not saved yet. There is none if the series has lost its organiser or its players."""
    if not (tournament.weekly_from and tournament.starts_at):
        return None
    if not _organiser_has_room(tournament) or _is_deserted(tournament):
        return None
    made = Tournament(**{field: getattr(tournament, field) for field in _KEPT})
    made.starts_at = tournament.next_weeks_start(timezone.now())
    made.next_round_at = made.starts_at
    return made


def keep_removed_out(tournament: Tournament, following: Tournament) -> None:
    removed = tournament.entrants.filter(state=EntrantState.REMOVED).order_by("id")
    Entrant.objects.bulk_create(
        Entrant(tournament=following, player=each.player, state=each.state, state_before="")
        for each in removed.select_related("player")
        if not each.player.deleted
    )


def _organiser_has_room(tournament: Tournament) -> bool:
    organiser = tournament.organiser
    if organiser is None or organiser.deleted or not organiser.is_active:
        return False
    return organiser.organised.filter(status__in=UNFINISHED).count() < terms.MAX_WITH_REPEATS


def _is_deserted(tournament: Tournament) -> bool:
    series = Tournament.objects.filter(series=tournament.series).order_by("-created_at")
    entrants = Entrant.objects.exclude(state=EntrantState.REMOVED)
    entered = series.annotate(entered=Exists(entrants.filter(tournament=OuterRef("id"))))
    latest = list(entered.values_list("entered", flat=True)[: terms.EMPTY_WEEKS + 1])
    return len(latest) > terms.EMPTY_WEEKS and not any(latest)
