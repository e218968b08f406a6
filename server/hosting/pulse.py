"""Shows from a web process that players can be heard. A worker that runs alone proves nothing."""

import threading
import time

from django import db

from server.games.models.uptime import PULSE_EVERY
from server.games.services import uptime


def start() -> None:
    threading.Thread(target=_keep_pulsing, name="pulse", daemon=True).start()


def _keep_pulsing() -> None:
    returning = True
    while True:
        try:
            uptime.pulse(returning=returning)
            returning = False
        except db.Error:
            returning = True
        db.close_old_connections()
        time.sleep(PULSE_EVERY.total_seconds())
