"""What each of a moderator's actions applies to, what it does, and how it is taken back."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from django.contrib.auth.models import Permission

from server.accounts.models import Player, RetiredName, digest_of, name_key
from server.accounts.services import accounts, names
from server.clubs.models import Club
from server.clubs.services import clubs
from server.core.database import writing
from server.core.errors import ApiError
from server.fairplay.models import Case, Matter
from server.fairplay.selectors import review_queue
from server.fairplay.services import cases, reports
from server.games.models import Game
from server.games.services import results
from server.operations.models import Decision
from server.operations.selectors.desk import Subject
from server.tournaments.models import Tournament
from server.tournaments.services import organising

Action = Decision.Action


class Measure(NamedTuple):
    applies: Callable[[Any], bool]
    take: Callable[[Any, Decision], None]
    take_back: Callable[[Any, Decision], None]


def state_of(subject: Subject) -> dict[str, object]:
    """A decision's `before`."""
    queued = Matter.objects.filter(id=subject.pk, queued_at__isnull=False).exists()
    if isinstance(subject, Game):
        reason = Case.objects.filter(game=subject).values_list("reason", flat=True).first() or ""
        flags = {"held": subject.held, "approved": subject.approved}
        return {"queued": queued, "reason": reason, **flags}
    return {"queued": queued, "reason": subject.ban_reason if isinstance(subject, Player) else ""}


def _is_result(subject: Subject) -> bool:
    return isinstance(subject, Game) and not subject.playing


def _is_account(subject: Subject) -> bool:
    return isinstance(subject, Player) and not subject.deleted


def _is_waiting(subject: Subject) -> bool:
    return review_queue().filter(id=subject.pk).exists()


def _can_be_dismissed(subject: Subject) -> bool:
    """A held result would be left without an answer."""
    if not isinstance(subject, Matter):
        return False
    return _is_waiting(subject) and not (subject.case and subject.case.game.held)


def _can_be_renamed(subject: Subject) -> bool:
    """The server names guests and the computer, which alone has a space beside the deleted."""
    if isinstance(subject, Player):
        return not subject.guest and " " not in subject.username
    return isinstance(subject, Club | Tournament)


def _withdraw_approval(game: Game, decision: Decision) -> None:
    if not decision.before["approved"]:
        results.withdraw_approval(game, held=decision.before["held"])


def _rename(subject: Player | Club | Tournament, decision: Decision) -> None:
    """It settles the matter, unless a report about the player's conduct is waiting too."""
    _set_name(subject, decision.new_name)
    matter = Matter.objects.filter(id=subject.id, queued_at__isnull=False).first()
    if matter and not matter.reports.filter(name="", created_at__gte=matter.queued_at).exists():
        reports.close(matter.id)


def _give_name_back(subject: Player | Club | Tournament, decision: Decision) -> None:
    if name_key(str(subject)) != name_key(decision.new_name):
        raise ApiError("invalid", "The name has changed again since.")
    if not isinstance(subject, Player):
        _set_name(subject, decision.subject)
        return
    # A name that has been given up may be kept from everyone for a while, its owner included.
    key = name_key(decision.subject)
    with writing():
        was_retired, _ = RetiredName.objects.filter(digest=digest_of(key)).delete()
    try:
        _set_name(subject, decision.subject)
    except ApiError:
        if was_retired:
            with writing():
                names.retire(key)
        raise


def _set_name(subject: Player | Club | Tournament, name: str) -> None:
    if isinstance(subject, Player):
        names.rename(subject, name)
    elif isinstance(subject, Club):
        clubs.impose_name(subject, name)
    else:
        organising.impose_name(subject, name)


@writing()
def _set_moderator(player: Player, moderates: bool) -> None:
    right = Permission.objects.get(content_type__app_label="operations", codename="moderate")
    player.user_permissions.set([right] if moderates else [])
    Player.objects.filter(id=player.id).update(is_staff=moderates)


MEASURES: Final[dict[str, Measure]] = {
    Action.APPROVE: Measure(
        lambda game: _is_result(game) and not game.voided and (game.held or _is_waiting(game)),
        lambda game, _: cases.approve(game),
        _withdraw_approval,
    ),
    Action.VOID: Measure(
        lambda game: _is_result(game) and not game.voided,
        lambda game, decision: cases.void(game, decision.reason),
        lambda game, _: results.set_voided(game, False),
    ),
    Action.REINSTATE: Measure(
        lambda game: _is_result(game) and game.voided,
        lambda game, _: results.set_voided(game, False),
        lambda game, decision: cases.void(game, decision.before["reason"]),
    ),
    Action.BAN: Measure(
        lambda player: _is_account(player) and player.is_active,
        lambda player, decision: accounts.set_banned(player, True, decision.reason),
        lambda player, _: accounts.set_banned(player, False),
    ),
    Action.LIFT_BAN: Measure(
        lambda player: _is_account(player) and not player.is_active,
        lambda player, _: accounts.set_banned(player, False),
        lambda player, decision: accounts.set_banned(player, True, decision.before["reason"]),
    ),
    Action.RENAME: Measure(_can_be_renamed, _rename, _give_name_back),
    Action.DISMISS: Measure(
        _can_be_dismissed,
        lambda matter, _: reports.close(matter.id),
        lambda matter, _: reports.reopen(matter.id),
    ),
    Action.APPOINT: Measure(
        lambda p: _is_account(p) and p.is_active and not (p.guest or p.bot or p.is_staff),
        lambda player, _: _set_moderator(player, True),
        lambda player, _: _set_moderator(player, False),
    ),
    Action.STAND_DOWN: Measure(
        lambda player: _is_account(player) and player.is_staff and not player.is_superuser,
        lambda player, _: _set_moderator(player, False),
        lambda player, _: _set_moderator(player, True),
    ),
}
