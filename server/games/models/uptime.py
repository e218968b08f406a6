"""When the server was down. Nobody is idle then."""

from datetime import timedelta
from typing import Final

from django.db import models

#: How often each web process shows that it is up, and the silence that is taken for an outage.
PULSE_EVERY: Final = timedelta(seconds=5)
LONGEST_SILENCE: Final = 3 * PULSE_EVERY


class Pulse(models.Model):
    """Its one row has the last moment at which players could be heard."""

    at = models.DateTimeField()


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
