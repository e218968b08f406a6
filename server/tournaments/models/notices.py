from django.db import models

from server.accounts.models import Player
from server.ids import ID_LENGTH
from server.tournaments.models import terms


class News(models.TextChoices):
    TIME = "time"
    TERMS = "terms"
    BOTH = "both"
    REMOVED = "removed"
    READMITTED = "readmitted"
    CLUB_DELETED = "club_deleted"


#: These are of no more use once the tournament has started, or the player has left it.
CHANGES = (News.TIME, News.TERMS, News.BOTH)


class Notice(models.Model):
    """What has been done to a tournament, until the player dismisses it. It may outlive that."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    tournament_id = models.CharField(max_length=ID_LENGTH, db_index=True)
    news = models.CharField(max_length=12, choices=News.choices)
    #: Only if the tournament has been deleted.
    name = models.CharField(max_length=terms.MAX_NAME, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "tournament_id"], name="one_notice_each"),
        ]
