"""What a restore needs to know about a database, beyond the rows that it holds."""

from django.db import models
from django.utils import timezone

from server.ids import ID_LENGTH, new_id


class BackupMark(models.Model):
    """Left by a backup. A database that has it has held everything in that backup."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
