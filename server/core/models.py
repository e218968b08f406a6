from django.db import models


class IdKey(models.Model):
    """The key of `keyed_ids.id_from`, in a database that was begun under another secret key."""

    key = models.CharField(primary_key=True, max_length=64)
