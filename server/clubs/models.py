from typing import Final

from django.db import models
from django.db.models import Q
from django.utils import timezone

from server.accounts.models import Player
from server.games.models import Contest, League
from server.ids import ID_LENGTH, new_id
from server.public_events.models import Happening, Reader

MAX_MEMBERS: Final = 1_000
MAX_CLUBS_A_PLAYER: Final = 20
MAX_CLUB_NAME: Final = 60


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_CLUB_NAME)
    #: Whoever has it may join. Members can show it again, so it is not kept as a hash.
    code = models.CharField(max_length=ID_LENGTH, default=new_id)
    #: They were removed, and cannot come back until an owner readmits them.
    barred = models.ManyToManyField(Player, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["created_at", "id"], name="clubs_by_age")]

    def __str__(self) -> str:
        return self.name

    @property
    def page(self) -> str:
        return f"/clubs/{self.id}"

    @property
    def invitation_page(self) -> str:
        return f"{self.page}?code={self.code}"


class Membership(models.Model):
    """One that has ended is kept if it saw a month out, since that season stays as it was."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "player"], condition=Q(left_at=None), name="member_once"
            ),
        ]


class Season(models.Model):
    """The sum of a month's closed dailies. It can always be worked out again from the games."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    #: Its first day.
    month = models.DateField()
    suits = models.PositiveSmallIntegerField()
    league = models.CharField(max_length=6, choices=League.choices)
    #: A `selectors.seasons.Totals`, and how many dailies it covers. A change of members or results
    #: clears it and raises `version`, so that a sum that was begun before is not stored.
    totals = models.JSONField(null=True)
    days = models.PositiveSmallIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "month", "suits", "league"], name="one_sum_a_season"
            ),
        ]


class KeptResult(models.Model):
    """What a deleted account did in a daily of a finished season, under its stand-in's name."""

    pk = models.CompositePrimaryKey("player", "contest")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8)
    demoted = models.BooleanField(default=False)
    clock_ms = models.PositiveBigIntegerField()
    move_count = models.PositiveIntegerField()
    runs = models.PositiveSmallIntegerField()
    face_down = models.PositiveSmallIntegerField()


class ClubChat(Reader):
    """Where the operator has a club's events posted. Another address makes another row."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    club = models.OneToOneField(Club, models.CASCADE, related_name="chat")
    #: An Apprise URL. It is a secret, so no page, log or export shows it.
    url = models.TextField()
    #: Its name, such as "Discord".
    service = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Chat of {self.club}"


class ClubEvent(Happening):
    """For the club's chat alone."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")


def club_topic(club_id: str) -> str:
    return f"club.{club_id}"
