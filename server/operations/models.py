"""What a restore needs to know about a database, beyond the rows that it holds."""

from django.db import models
from django.utils import timezone

from server.ids import ID_LENGTH, new_id


class BackupMark(models.Model):
    """Left by a backup. A database that has it has held everything in that backup."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created_at = models.DateTimeField(default=timezone.now)


class RestoredRecord(models.Model):
    """An account, a token or the like, as a restore brought it in. Any difference came later."""

    kind = models.CharField(max_length=16)
    #: This and the value of each field in `state` are hashes, so they outlive no name or secret.
    key = models.CharField(max_length=32)
    state = models.JSONField()


class IdKey(models.Model):
    """The key of `server.ids.id_from`, in a database that was begun under another secret key."""

    key = models.CharField(primary_key=True, max_length=64)
