"""Sets and checks a tournament's terms and its start, which can change until it starts."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, Final

from django.utils import timezone

from server.api.fields import invalid_fields
from server.core.errors import ApiError
from server.games.models import Mode
from server.tournaments.models import Tournament, terms
from spider.words import say, say_counted

#: The field that holds each term, by its name in the API.
FIELDS: Final = {
    **{name: name for name in ("name", "mode", "suits", "undo", "listed", "time_limit", "window")},
    "rounds": "round_count",
    "break": "break_seconds",
}
_DEFAULTS: Final[dict[str, dict[str, int | None]]] = {
    Mode.RACE: {"time_limit": terms.RACE_LIMIT, "break": terms.RACE_BREAK, "window": None},
    Mode.ASYNC: {"time_limit": None, "break": 0, "window": terms.WINDOW},
}


def apply(tournament: Tournament, given: Mapping[str, Any]) -> None:
    """`given` has the API's names. What it lacks stays, and None stands for a default."""
    _set_terms(tournament, given)
    _set_start(
        tournament,
        given.get("starts_at", tournament.starts_at),
        given.get("weekly", tournament.weekly_from is not None),
        given.get("time_zone", tournament.time_zone),
        once=given.get("once", False),
        keep_series="once" not in given,
    )
    if tournament.weekly_from and tournament.longest > timedelta(weeks=1):
        raise invalid_fields({"weekly": [say("Its rounds and breaks must fit into a week.")]})


def _set_terms(tournament: Tournament, given: Mapping[str, Any]) -> None:
    for name, fixed in (("league", tournament.league), ("club", tournament.club_id)):
        if given.get(name, fixed) != fixed:
            raise invalid_fields({name: [say("Who can enter cannot be changed in this way.")]})
    relisted = given.get("listed") and not tournament.listed
    if tournament.moderated and (relisted or given.get("name", tournament.name) != tournament.name):
        raise ApiError("forbidden", say("A moderator has settled its name and its listing."))
    if given.get("suits", tournament.suits) != tournament.suits:
        tournament.next_deal = None
    mode = given.get("mode", tournament.mode)
    defaults = _DEFAULTS[mode]
    for name, value in {**(defaults if mode != tournament.mode else {}), **given}.items():
        if name in FIELDS:
            setattr(tournament, FIELDS[name], defaults[name] if value is None else value)
    if tournament.is_race:
        tournament.window = None
    if tournament.listed and tournament.club_id:
        raise invalid_fields({"listed": [say("A club's tournament is private.")]})


def _set_start(
    tournament: Tournament,
    start: datetime | None,
    weekly: bool,
    zone: str,
    *,
    once: bool,
    keep_series: bool,
) -> None:
    """With `keep_series`, a week that was moved alone stays so, unless its start changes."""
    if weekly and start is None:
        raise invalid_fields({"starts_at": [say("A weekly tournament needs a start.")]})
    if start is None and timezone.now() >= tournament.created_at + terms.UNSTARTED_LIFE:
        fault = say_counted(
            "After %(count)s day, a tournament needs a start.",
            "After %(count)s days, a tournament needs a start.",
            terms.UNSTARTED_LIFE.days,
        )
        raise invalid_fields({"starts_at": [fault]})
    usual = tournament.moved_from or tournament.starts_at
    same_series = weekly and tournament.weekly_from and zone == tournament.time_zone
    if once and tournament.weekly_from and not same_series:
        raise invalid_fields({"once": [say("This would change the later weeks too.")]})
    if same_series and (once or start == usual or (keep_series and start == tournament.starts_at)):
        tournament.moved_from = None if start == usual else usual
    elif weekly and tournament.weekly_from and not same_series and start == tournament.starts_at:
        tournament.weekly_from = usual  # only its zone has changed
    else:
        tournament.weekly_from, tournament.moved_from = start if weekly else None, None
    if start != tournament.starts_at:
        tournament.starts_at = tournament.next_round_at = start
        tournament.delay = ""
    tournament.time_zone = zone
