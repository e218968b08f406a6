from django.db import models


class IdKey(models.Model):
    """The key of `keyed_ids.id_from`, in a database that was begun under another secret key."""

    key = models.CharField(primary_key=True, max_length=64)


class SiteTexts(models.Model):
    """What the operator has written in the admin, as plain text. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="Whom players should ask for help. It follows the word “ask”, and everyone can "
        "read it. If it is empty, SPIDER_CONTACT is used.",
    )
    welcome = models.TextField(
        max_length=300,
        blank=True,
        help_text="A sentence or two, shown on the table at a first visit.",
    )
    rules = models.TextField(
        "house rules",
        max_length=10_000,
        blank=True,
        help_text="Shown at /rules. An empty line begins a new paragraph.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "contact, welcome and house rules"

    def __str__(self) -> str:
        return "This site"
