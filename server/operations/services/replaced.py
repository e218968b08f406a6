"""What the database that a restore replaces can prove about the time since the backup.

That database may be empty, a stranger's, older than the backup, or damaged. So a record that it
lacks counts as removed only with proof that it once had it. There are three proofs:

- It has the backup's mark, and so has had everything in the backup.
- An earlier restore brought the record in, and noted that.
- It made a later record that the backup has too, so their past is the same up to then.
"""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Final, NamedTuple, TypeAlias

from django import db
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model, QuerySet
from django.utils import timezone

from server.accounts.models import DELETED_PREFIX, Invite, Player, Token
from server.clubs.models import Club, Membership
from server.games.models import Game
from server.operations.models import BackupMark, RestoredRecord
from server.operations.services import damaged_sqlite, sessions
from server.operations.services.backup_file import Header
from server.public_events.models import PublicEvent

Key: TypeAlias = tuple[Any, ...]
Row: TypeAlias = dict[str, Any]
Records: TypeAlias = dict[Key, Row]
#: The hash of each field, by the record's kind and the hash of its key.
States: TypeAlias = dict[tuple[str, str], dict[str, str]]


class Kind(StrEnum):
    """The values are stored, in `RestoredRecord`."""

    ACCOUNTS = "accounts"
    SESSIONS = "sessions"
    TOKENS = "tokens"
    INVITES = "invites"
    CLUBS = "clubs"
    MEMBERS = "club members"
    BARS = "club removals"
    VOIDS = "voided results"


class _Source(NamedTuple):
    rows: Callable[[], QuerySet[Any]]
    key: tuple[str, ...]
    #: Only columns that every release has, since the database may be any release's.
    fields: tuple[str, ...] = ()


_STANDING: Final = ("is_active", "is_staff", "is_superuser")
_SOURCES: Final = {
    Kind.ACCOUNTS: _Source(
        lambda: Player.objects.exclude(username__startswith=DELETED_PREFIX),
        ("id",),
        ("created_at", "last_login", "username", "password", "guest", *_STANDING),
    ),
    Kind.SESSIONS: _Source(Session.objects.all, ("session_key",), ("session_data",)),
    Kind.TOKENS: _Source(Token.objects.all, ("id",), ("created_at", "player_id")),
    Kind.INVITES: _Source(Invite.objects.all, ("digest",), ("created_at", "uses_left")),
    Kind.CLUBS: _Source(Club.objects.all, ("id",), ("created_at", "code")),
    Kind.MEMBERS: _Source(
        lambda: Membership.objects.filter(left_at=None), ("club_id", "player_id"), ("owner",)
    ),
    Kind.BARS: _Source(Club.barred.through.objects.all, ("club_id", "player_id")),
    Kind.VOIDS: _Source(lambda: Game.objects.filter(voided=True), ("id",)),
}
#: The kinds whose keys are never used again, and the state of one that a restore found removed.
_FINAL: Final = {Kind.ACCOUNTS, Kind.SESSIONS, Kind.TOKENS, Kind.INVITES, Kind.CLUBS}
_GONE: Final[dict[str, str]] = {}
#: Their newest rows show how far two databases share their past.
_DATED: Final[tuple[type[Model], ...]] = (Player, Token, Invite, Club, Game, PublicEvent)
_NEWEST_ROWS: Final = 1_000


@dataclass(frozen=True)
class Reading:
    """A database at one moment."""

    #: A kind is missing if its table could not be read.
    records: dict[Kind, Records]
    restored: States
    marks: set[str]
    #: The accounts whose deletion has begun.
    leaving: set[Key]
    #: The time and the id of its newest rows, up to the backup's time.
    newest: set[tuple[datetime, Any]]
    #: When its tables were built, and the last time at which it is known to have been in use.
    built_at: datetime | None
    used_at: datetime | None


def read(header: Header, *, damaged: bool = False) -> Reading:
    """Whatever can be read of the database, as it is now."""
    readable = _readable_if_whole if damaged else _readable
    records = {}
    for kind, (rows, key, fields) in _SOURCES.items():
        if (found := readable(rows().values(*key, *fields))) is not None:
            records[kind] = {tuple(row.pop(name) for name in key): row for row in found}
    notes = readable(RestoredRecord.objects.values_list("kind", "key", "state")) or []
    leaving = Player.objects.filter(username__startswith=DELETED_PREFIX).values_list("id")
    migrated = readable(MigrationRecorder.Migration.objects.values_list("applied", flat=True))
    # The header's time is rounded down to the second.
    until = datetime.fromisoformat(header["created_at"]).replace(microsecond=999_999)
    newest, times = set(), list(migrated or [])
    for model in _DATED:
        dated = model._base_manager.order_by("-created_at").values_list("created_at", "pk")
        newest.update(readable(dated.filter(created_at__lte=until)[:_NEWEST_ROWS]) or [])
        times += [time for time, _ in readable(dated[:1]) or []]
    return Reading(
        records=records,
        restored={(kind, key): state for kind, key, state in notes},
        marks=set(readable(BackupMark.objects.values_list("id", flat=True)) or []),
        leaving=set(readable(leaving) or []),
        newest=newest,
        built_at=min(migrated or [], default=None),
        used_at=max(times, default=None),
    )


class Comparison:
    """The replaced database against the backup. It tells only of changes that it can prove."""

    def __init__(self, header: Header, backup: Reading, replaced: Reading) -> None:
        self.backup, self.replaced = backup, replaced
        shared = max((time for time, _ in backup.newest & replaced.newest), default=None)
        is_own = shared and replaced.built_at and replaced.built_at <= shared
        self._same_until = shared if is_own else None
        #: Whether the replaced database went on from the backup, and so knows all that came after.
        self.went_on = self._went_on(header)

    def unknown(self) -> list[Kind]:
        """The kinds of which some changes since the backup cannot be known."""
        return [kind for kind in Kind if not self.went_on or kind not in self.replaced.records]

    def removed(self, kind: Kind) -> list[Key]:
        if (now := self.replaced.records.get(kind)) is None:
            return []
        then = self.backup.records[kind]
        return [key for key in then if key not in now and self._was_removed(kind, key)]

    def added(self, kind: Kind) -> list[Key]:
        """Only for records that are about something else, which both databases hold."""
        if not (self.went_on or self.replaced.restored):
            return []
        new = self.replaced.records.get(kind, {}).keys() - self.backup.records[kind].keys()
        return [key for key in new if self.went_on or self._as_restored(kind, key) is None]

    def changed(self, kind: Kind, field: str) -> Iterator[tuple[Key, Any]]:
        """Each record whose field has had another value since, with that value."""
        for key, then, now in self.in_both(kind):
            was = (self._as_restored(kind, key) or {}).get(field)
            is_later = self.went_on or (was is not None and was != _hash(now[field]))
            if is_later and now[field] != then[field]:
                yield key, now[field]

    def in_both(self, kind: Kind) -> Iterator[tuple[Key, Row, Row]]:
        """Each key, with its row in the backup and in the replaced database."""
        now = self.replaced.records.get(kind, {})
        return (
            (key, row, now[key]) for key, row in self.backup.records[kind].items() if key in now
        )

    def _went_on(self, header: Header) -> bool:
        """A backup of an earlier release's database has no mark, so its newest row stands in."""
        if mark := header.get("mark"):
            return mark in self.replaced.marks
        if not (self._same_until and self.replaced.used_at):
            return False
        last = max(time for time, _ in self.backup.newest)
        made_at = datetime.fromisoformat(header["created_at"])
        return self._same_until == last and self.replaced.used_at > max(last, made_at)

    def _was_removed(self, kind: Kind, key: Key) -> bool:
        row, restored = self.backup.records[kind][key], self._as_restored(kind, key)
        if self.went_on or restored == _GONE:
            return True
        if self._came_back((_player_id(kind, key, row),)):
            return False
        is_leaving = kind == Kind.ACCOUNTS and key in self.replaced.leaving
        return restored is not None or is_leaving or self._is_shared(row.get("created_at"))

    def _came_back(self, key: Key) -> bool:
        """An older database may have cleared out a guest whom the backup has seen since."""
        account = self.backup.records[Kind.ACCOUNTS].get(key)
        restored = self._as_restored(Kind.ACCOUNTS, key)
        if not account or restored == _GONE or key in self.replaced.records.get(Kind.ACCOUNTS, {}):
            return False
        if restored is not None:
            seen = any(restored[name] != _hash(account[name]) for name in ("guest", "last_login"))
            return seen and restored["guest"] == _hash(True)
        is_old = timezone.now() - account["created_at"] > timedelta(days=settings.GUEST_DAYS)
        return is_old and not self._is_shared(account["last_login"] or account["created_at"])

    def _is_shared(self, moment: datetime | None) -> bool:
        return bool(moment and self._same_until and moment <= self._same_until)

    def _as_restored(self, kind: Kind, key: Key) -> dict[str, str] | None:
        return self.replaced.restored.get((kind, _hash(*key)))


def note_restored(backup: Reading, since: Comparison | None) -> None:
    """For the next restore: all that this one brought in, and all that is known to be removed."""
    states = _gone(backup) | (_gone(since.replaced) if since else {}) | _states(backup)
    if since:
        states |= {(kind, _hash(*key)): _GONE for kind in _FINAL for key in since.removed(kind)}
    RestoredRecord.objects.all().delete()
    RestoredRecord.objects.bulk_create(
        (RestoredRecord(kind=kind, key=key, state=state) for (kind, key), state in states.items()),
        batch_size=2_000,
    )


def _player_id(kind: Kind, key: Key, row: Row) -> str | None:
    """Whose account, session or token it is."""
    if kind == Kind.SESSIONS:
        return sessions.player_id_of(row["session_data"])
    player_id: str | None = key[0] if kind == Kind.ACCOUNTS else row.get("player_id")
    return player_id


def _states(reading: Reading) -> States:
    return {
        (kind, _hash(*key)): {name: _hash(row[name]) for name in row.keys() - {"created_at"}}
        for kind, records in reading.records.items()
        for key, row in records.items()
    }


def _gone(reading: Reading) -> States:
    known = reading.records.keys() & _FINAL
    missing = reading.restored.keys() - _states(reading).keys()
    # A guest may only have been cleared out, so their state is kept for `_came_back`.
    return {(kind, key): reading.restored[kind, key] for kind, key in missing if kind in known}


def _hash(*values: object) -> str:
    return hashlib.sha256(" ".join(map(str, values)).encode()).hexdigest()[:20]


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
