"""Reads the records that a restore compares, from a database of any release, whole or damaged."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Final, NamedTuple, TypeAlias

from allauth.socialaccount.models import SocialAccount
from django import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model, QuerySet

from server.accounts.models import DELETED_PREFIX, Invite, Mailbox, Player, RecoveryCode, Token
from server.challenges.models import Block
from server.clubs.models import Club, ClubChat, Membership
from server.games.models import Game
from server.operations.models import BackupMark
from server.operations.services import damaged_sqlite
from server.public_events.models import PublicEvent

Key: TypeAlias = tuple[Any, ...]
Row: TypeAlias = dict[str, Any]


class Kind(StrEnum):
    ACCOUNTS = "accounts"
    SESSIONS = "sessions"
    TOKENS = "tokens"
    RECOVERY_CODES = "recovery codes"
    MAILBOXES = "email addresses"
    SIGN_INS = "sign-ins"
    INVITES = "invites"
    CLUBS = "clubs"
    MEMBERS = "club members"
    BARS = "club removals"
    CLUB_CHATS = "clubs' chats"
    BLOCKS = "blocks"
    VOIDS = "voided results"


class _Source(NamedTuple):
    rows: Callable[[], QuerySet[Any]]
    key: tuple[str, ...]
    #: Only columns that every release has.
    fields: tuple[str, ...] = ()


_STANDING: Final = ("is_active", "is_staff", "is_superuser")
_SOURCES: Final = {
    Kind.ACCOUNTS: _Source(
        lambda: Player.objects.exclude(username__startswith=DELETED_PREFIX),
        ("id",),
        ("created_at", "last_login", "username", "password", "guest", *_STANDING),
    ),
    Kind.SESSIONS: _Source(Session.objects.all, ("session_key",)),
    Kind.TOKENS: _Source(Token.objects.all, ("id",), ("created_at", "player_id")),
    Kind.RECOVERY_CODES: _Source(RecoveryCode.objects.all, ("player_id", "digest")),
    Kind.MAILBOXES: _Source(Mailbox.objects.all, ("player_id", "address", "pending")),
    Kind.SIGN_INS: _Source(SocialAccount.objects.all, ("user_id", "provider", "uid")),
    Kind.INVITES: _Source(Invite.objects.all, ("digest",), ("created_at", "uses_left")),
    Kind.CLUBS: _Source(Club.objects.all, ("id",), ("created_at", "code")),
    Kind.MEMBERS: _Source(
        lambda: Membership.objects.filter(left_at=None), ("club_id", "player_id"), ("owner",)
    ),
    Kind.BARS: _Source(Club.barred.through.objects.all, ("club_id", "player_id")),
    Kind.CLUB_CHATS: _Source(ClubChat.objects.all, ("id",), ("created_at",)),
    Kind.BLOCKS: _Source(Block.objects.all, ("player_id", "blocked_id")),
    Kind.VOIDS: _Source(lambda: Game.objects.filter(voided=True), ("id",)),
}
#: Their newest rows show how far two databases share their past.
_DATED: Final[tuple[type[Model], ...]] = (Player, Token, Invite, Club, Game, PublicEvent)
_NEWEST_ROWS: Final = 1_000


@dataclass(frozen=True)
class Reading:
    """A database at one moment."""

    #: A kind is missing if its table could not be read.
    records: dict[Kind, dict[Key, Row]]
    #: By the player's id.
    ban_reasons: dict[str, str]
    marks: set[str]
    #: The time and the id of its newest rows, up to the backup's time.
    newest: set[tuple[datetime, Any]]
    #: Times at which it is known to have been in use, from the building of its tables on.
    times: list[datetime]


def read(backed_up_at: datetime, *, damaged: bool = False) -> Reading:
    """Whatever can be read of the database, as it is now."""
    readable = _readable_if_whole if damaged else _readable
    records = {}
    for kind, (rows, key, fields) in _SOURCES.items():
        if (found := readable(rows().values(*key, *fields))) is not None:
            records[kind] = {tuple(row.pop(name) for name in key): row for row in found}
    reasons = readable(Player.objects.filter(is_active=False).values_list("id", "ban_reason"))
    marks = readable(BackupMark.objects.values_list("id", flat=True))
    times = readable(MigrationRecorder.Migration.objects.values_list("applied", flat=True)) or []
    newest = set()
    for model in _DATED:
        dated = model._base_manager.order_by("-created_at").values_list("created_at", "pk")
        newest.update(readable(dated.filter(created_at__lte=backed_up_at)[:_NEWEST_ROWS]) or [])
        times += [time for time, _ in readable(dated[:1]) or []]
    return Reading(records, dict(reasons or []), set(marks or []), newest, times)


def _readable(rows: QuerySet[Any, Any]) -> list[Any] | None:
    """None if the table is missing or broken."""
    try:
        with transaction.atomic():
            return list(rows)
    except (db.Error, ValueError):
        return None


def _readable_if_whole(rows: QuerySet[Any, Any]) -> list[Any] | None:
    """A damaged table may leave rows out without a word."""
    try:
        return list(rows) if damaged_sqlite.is_whole(rows.model) else None
    except (db.Error, ValueError):
        return None
