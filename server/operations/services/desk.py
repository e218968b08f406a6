"""Takes and undoes moderators' decisions, and keeps the record of them.

A ban or a new name reaches a player's games in many transactions, so none can hold both the change
and its record. The record goes first, and so no change is ever without one.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError

from server.accounts.models import Player
from server.core.database import writing
from server.core.errors import ApiError
from server.fairplay.services import reports
from server.games.models import Game
from server.operations.models import Decision
from server.operations.selectors.desk import (
    Subject,
    answerable_for,
    can_be_undone,
    player_of,
    subject_of,
)
from server.operations.services.measures import MEASURES, state_of

Action = Decision.Action


def decide(
    moderator: Player, action: str, subject: Subject, reason: str, new_name: str = ""
) -> Decision | None:
    """None if the action does not apply to it, or no longer does. Raises `ApiError`."""
    subject.refresh_from_db()
    _require_right(moderator, action, subject)
    if not MEASURES[action].applies(subject):
        return None
    decision = _about(subject, action=action, moderator=moderator, reason=reason)
    decision.new_name, decision.before = new_name, state_of(subject)
    with _recorded(decision):
        MEASURES[action].take(subject, decision)
    return decision


def undo(moderator: Player, decision: Decision, reason: str) -> Decision:
    """What was in the queue returns to it. Raises `ApiError`."""
    subject = subject_of(decision)
    if subject is None or (isinstance(subject, Player) and subject.deleted):
        raise ApiError("not_found", "What it was about has been deleted.")
    _require_right(moderator, decision.action, subject)
    if decision.action == Action.LIFT_BAN:
        _require_right(moderator, Action.BAN, subject)
    if not can_be_undone(decision):
        raise ApiError("invalid", "Only the latest decision that stands can be undone.")
    undoing = _about(subject, action=Action.UNDO, moderator=moderator, reason=reason)
    undoing.undoes = decision
    with _recorded(undoing):
        MEASURES[decision.action].take_back(subject, decision)
    if decision.before["queued"]:
        reports.reopen(decision.subject_id)
    return undoing


def name_of(subject: Subject | Decision) -> str:
    if isinstance(subject, Game):
        return f"{subject.player} in {subject.contest or 'practice'}"
    return str(subject)


def _require_right(moderator: Player, action: str, subject: Subject) -> None:
    if action == Action.BAN and subject == moderator:
        raise ApiError("forbidden", "You cannot ban yourself.")
    if moderator.is_superuser:
        return
    if action in (Action.APPOINT, Action.STAND_DOWN):
        raise ApiError("forbidden", "Only a superuser chooses the moderators.")
    if any(player.is_staff for player in answerable_for(subject)):
        raise ApiError("forbidden", "It concerns a member of staff, so a superuser must decide.")


def _about(subject: Subject, **fields: object) -> Decision:
    return Decision(
        kind=subject._meta.label_lower,
        subject_id=subject.pk,
        subject=name_of(subject),
        player=player_of(subject),
        **fields,
    )


@contextmanager
def _recorded(decision: Decision) -> Iterator[None]:
    try:
        with writing():
            decision.save()
    except IntegrityError:
        raise ApiError("invalid", "Somebody else has just changed it.") from None
    try:
        yield
    except ApiError:
        with writing():
            decision.delete()
        raise
