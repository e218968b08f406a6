"""What the database that a restore replaces can prove about the time since the backup.

If it went on from the backup, every difference came later. But it may be empty, a stranger's or
older, so otherwise a record that it lacks counts as removed only if it must once have had it.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from server.operations.services.backup_file import Header, made_at
from server.operations.services.reading import Key, Kind, Reading, Row


class Comparison:
    def __init__(self, header: Header, backup: Reading, replaced: Reading) -> None:
        self.backup, self.replaced = backup, replaced
        #: Both have a row that was made then, so their past is the same up to it.
        self._same_until = max((time for time, _ in backup.newest & replaced.newest), default=None)
        self._went_on = self._goes_on_from(header)

    def unknown(self) -> list[Kind]:
        """The kinds of which some changes since the backup cannot be known."""
        return [kind for kind in Kind if not self._went_on or kind not in self.replaced.records]

    def removed(self, kind: Kind) -> list[Key]:
        if (now := self.replaced.records.get(kind)) is None:
            return []
        missing = ((key, row) for key, row in self.backup.records[kind].items() if key not in now)
        return [key for key, row in missing if self._went_on or self._was_removed(kind, row)]

    def added(self, kind: Kind) -> list[Key]:
        now = self.replaced.records.get(kind, {}) if self._went_on else {}
        return [key for key in now if key not in self.backup.records[kind]]

    def changed(self, kind: Kind, field: str) -> Iterator[tuple[Key, Any]]:
        """Each record whose field has had another value since, with that value."""
        for key, then, now in self.in_both(kind):
            if self._went_on and now[field] != then[field]:
                yield key, now[field]

    def in_both(self, kind: Kind) -> Iterator[tuple[Key, Row, Row]]:
        """Each key, with its row in the backup and in the replaced database."""
        then, now = self.backup.records[kind], self.replaced.records.get(kind, {})
        return ((key, row, now[key]) for key, row in then.items() if key in now)

    def _goes_on_from(self, header: Header) -> bool:
        """With no mark, it must be older than the backup's last row, have it, and be used since."""
        if mark := header.get("mark"):
            return mark in self.replaced.marks
        last, times = (
            max((time for time, _ in self.backup.newest), default=None),
            self.replaced.times,
        )
        if last is None or last != self._same_until:
            return False
        return min(times) < last and max(times) > made_at(header)

    def _was_removed(self, kind: Kind, row: Row) -> bool:
        if not self._is_shared(row.get("created_at")):
            return False
        if kind == Kind.TOKENS:  # otherwise it stays or goes with its account
            return (row["player_id"],) in self.replaced.records.get(Kind.ACCOUNTS, {})
        return kind != Kind.ACCOUNTS or not self._may_have_come_back(row)

    def _may_have_come_back(self, account: Row) -> bool:
        """An older database may have cleared out a guest whom the backup has seen since."""
        is_old = timezone.now() - account["created_at"] > timedelta(days=settings.GUEST_DAYS)
        return is_old and not self._is_shared(account["last_login"] or account["created_at"])

    def _is_shared(self, moment: datetime | None) -> bool:
        return bool(moment and self._same_until and moment <= self._same_until)
