"""Keeps browsers logged in when the secret key is not the one that signed their sessions.

A session's row is signed, and holds a keyed hash of the password that it began with. A change of
password ends the session but leaves the row, so only the old key can tell which rows still count.
A backup therefore lists those, and needs to hold no key that could sign anything.
"""

from collections.abc import Collection, Iterator
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

from server.accounts.models import DELETED_PREFIX, Player
from server.core.database import writing


class _Trusting(signing.Signer):
    """Reads a row whatever key signed it. Rows come from the database, never from a browser."""

    def unsign(self, signed_value: str) -> str:
        value, _timestamp, _signature = signed_value.rsplit(self.sep, 2)
        return value


def live_keys() -> Iterator[str]:
    """The sessions that log somebody in under this server's key."""
    for session, data, player in _logins():
        if data.get(HASH_SESSION_KEY) == player.get_session_auth_hash():
            yield session.session_key


def sign_anew(live: Collection[str]) -> int:
    """Signs these with this server's key, and every guest's, since no password can have ended one.

    Returns how many others are left under another key.
    """
    signed, left = [], 0
    for session, data, player in _logins():
        if _is_ours(session):
            continue
        if player.guest or session.session_key in live:
            data[HASH_SESSION_KEY] = player.get_session_auth_hash()
            session.session_data = SessionStore().encode(data)
            signed.append(session)
        else:
            left += 1
    Session.objects.bulk_update(signed, ["session_data"], batch_size=500)
    return left


def keep_guests() -> None:
    """For a start under a new key, since a guest has no password to log in with again."""
    newest = Session.objects.order_by("-expire_date").first()
    if newest and not _is_ours(newest):
        with writing():
            sign_anew(live=())


def _logins() -> Iterator[tuple[Session, dict[str, Any], Player]]:
    """It names the columns that it reads, so the tables may be an earlier release's."""
    accounts = Player.objects.exclude(username__startswith=DELETED_PREFIX)
    players = {row["id"]: row for row in accounts.values("id", "password", "guest")}
    for session in Session.objects.filter(expire_date__gt=timezone.now()).order_by("pk").iterator():
        data = _contents(session.session_data)
        if row := players.get(data.get(SESSION_KEY, "")):
            yield session, data, Player(**row)


def _contents(session_data: str) -> dict[str, Any]:
    try:
        return dict(_Trusting().unsign_object(session_data))
    except ValueError:
        return {}


def _is_ours(session: Session) -> bool:
    try:
        signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
