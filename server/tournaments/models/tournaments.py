from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from server.accounts.models import Player
from server.clubs.models import Club
from server.deals.models import Deal
from server.games.models import Contest, Game, League, Mode, Phase
from server.ids import ID_LENGTH, new_id
from server.tournaments.models import terms


class Delay(models.TextChoices):
    """What the next round is waiting for."""

    DEAL = "deal"
    PLAYERS = "players"


class EntrantState(models.TextChoices):
    ENTERED = "entered"
    #: The player gets no more rounds, and keeps their points.
    LEFT = "left"
    #: The organiser took the player out, with all their results.
    REMOVED = "removed"


class Tournament(models.Model):
    """It changes only inside `services.lifecycle.changing`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=terms.MAX_NAME)
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="organised")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    listed = models.BooleanField(default=False)
    #: A moderator has renamed or unlisted it, which its organiser cannot take back.
    moderated = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)

    mode = models.CharField(max_length=5, choices=Mode.choices)
    suits = models.PositiveSmallIntegerField()
    league = models.CharField(max_length=6, choices=League.choices, default=League.PEOPLE)
    undo = models.BooleanField(default=True)
    round_count = models.PositiveSmallIntegerField()
    #: These three are in seconds. Only an async tournament has a window.
    time_limit = models.PositiveIntegerField(null=True, blank=True)
    break_seconds = models.PositiveIntegerField()
    window = models.PositiveIntegerField(null=True, blank=True)

    #: When it is to start, or did.
    starts_at = models.DateTimeField(null=True, blank=True)
    #: If it repeats: a start whose weekday and time, in `time_zone`, the later ones share.
    weekly_from = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64)
    #: The start that its series has for this week, if this week alone has been moved.
    moved_from = models.DateTimeField(null=True, blank=True)
    #: How often its entry in a calendar has changed.
    revision = models.PositiveIntegerField(default=0, db_default=0)
    #: The id of the first in its line of weekly tournaments, and the one after this.
    series = models.CharField(max_length=ID_LENGTH, db_index=True)
    following = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    status = models.CharField(max_length=9, choices=Phase.choices, default=Phase.OPEN)
    rounds_begun = models.PositiveSmallIntegerField(default=0)
    #: The round that is under way, until the tournament has acted on its closing.
    contest = models.ForeignKey(Contest, models.PROTECT, null=True, blank=True, related_name="+")
    #: When the next round begins, and the deal that has been set aside for it.
    next_round_at = models.DateTimeField(null=True, blank=True)
    next_deal = models.ForeignKey(Deal, models.SET_NULL, null=True, blank=True, related_name="+")
    delay = models.CharField(max_length=7, choices=Delay.choices, blank=True)
    #: While it is set, no round begins.
    paused_at = models.DateTimeField(null=True, blank=True)
    #: No round will follow those that have begun.
    ended_early = models.BooleanField(default=False)
    #: When the clock alone will next change it: see `services.lifecycle.advance`.
    due_at = models.DateTimeField(null=True, blank=True)

    #: Not stored: this object holds every change that was committed before this moment.
    read_at: datetime | None = None

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournaments_due"
            ),
            models.Index(fields=["status"], condition=Q(listed=True), name="tournaments_listed"),
            models.Index(fields=["created_at", "id"], name="tournaments_by_age"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def page(self) -> str:
        return f"/tournaments/{self.id}"

    @property
    def topic(self) -> str:
        return f"tournament.{self.id}"

    @property
    def is_race(self) -> bool:
        return self.mode == Mode.RACE

    @property
    def is_over(self) -> bool:
        return self.status in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def has_more_rounds(self) -> bool:
        return self.rounds_begun < self.round_count and not (self.ended_early or self.is_over)

    @property
    def takes_entrants(self) -> bool:
        """A newcomer can play an async round that is open, but not a race that is under way."""
        return self.has_more_rounds or (self.contest_id is not None and not self.is_race)

    @property
    def invitation_page(self) -> str:
        """A club's leads a newcomer through joining that."""
        return f"{self.page}?code={self.club.code}" if self.club else self.page

    @property
    def round(self) -> int:
        """The round under way or next. Once it is over, the last that was played."""
        return max(1, self.rounds_begun + (self.has_more_rounds and not self.contest_id))

    @property
    def due_round_at(self) -> datetime | None:
        """When the next round begins, unless something is holding it up."""
        return None if self.paused_at or self.delay else self.next_round_at

    @property
    def countdown(self) -> timedelta:
        return terms.COUNTDOWN if self.is_race else timedelta()

    @property
    def longest(self) -> timedelta:
        """How long it takes if every round runs its full time."""
        a_round = (self.time_limit if self.is_race else self.window) or 0
        breaks = self.break_seconds * (self.round_count - 1)
        return timedelta(seconds=a_round * self.round_count + breaks)

    def next_weeks_start(self, now: datetime) -> datetime:
        assert self.starts_at
        return self.weekly_start_after(max(self.starts_at, self.moved_from or now, now))

    def weekly_start_after(self, moment: datetime) -> datetime:
        """Weeks are added on the wall clock, so the local time stays when the clocks change."""
        assert self.weekly_from
        first, week = self.weekly_from.astimezone(ZoneInfo(self.time_zone)), timedelta(weeks=1)
        weeks = max(1, (moment - self.weekly_from) // week)
        while (start := first + weeks * week).timestamp() <= moment.timestamp():
            weeks += 1
        return start.astimezone(moment.tzinfo)


class Round(models.Model):
    """It is made when it begins."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    contest = models.OneToOneField(Contest, models.PROTECT, related_name="round")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="round_once")]


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    state = models.CharField(
        max_length=7, choices=EntrantState.choices, default=EntrantState.ENTERED
    )
    #: What readmitting a removed player gives back. Empty if they were removed in an earlier week.
    state_before = models.CharField(
        max_length=7, choices=EntrantState.choices, blank=True, db_default=EntrantState.ENTERED
    )
    #: The tournament is over, and the player has not looked at its result.
    unseen = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once"),
        ]


class Strike(models.Model):
    """A result that does not count in this tournament. Elsewhere it stands."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="strikes")
    reason = models.CharField(max_length=terms.MAX_REASON, blank=True)
