"""Django's sessions in the database. The read that every request makes is written out."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from server.core.statements import Table, fetch

_LOAD = (
    f"SELECT session_data FROM {Table(Session).name} WHERE session_key = %s AND expire_date > %s"
)


class SessionStore(db.SessionStore):
    """Stored sessions are signed with this class's name, so it must stay."""

    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        if (self.session_key or "").isalnum():
            for (data,) in fetch(_LOAD, self.session_key, now):
                return self.decode(data)
        return super().load()
