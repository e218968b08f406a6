from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from server.accounts.models import Player
from server.challenges.models import terms
from server.games.models import Contest, Game, Mode, Phase
from server.games.models.eligibility import Use, counts_for
from server.ids import ID_LENGTH, new_id


class Origin(models.TextChoices):
    LINK = "link"
    GAME = "game"
    PAIRING = "pairing"
    COMPUTER = "computer"
    REMATCH = "rematch"


class Cancellation(models.TextChoices):
    LEFT = "left"
    DECLINED = "declined"
    NOT_BEGUN = "not_begun"


class Answer(models.TextChoices):
    #: The seat is kept for a player who has not answered yet.
    INVITED = "invited"
    TAKEN = "taken"
    DECLINED = "declined"
    #: The player was away when the host started the race.
    DROPPED = "dropped"
    #: The host took the seat away, and the player cannot take another.
    REMOVED = "removed"


class Challenge(models.Model):
    """Seats and a lobby for a contest. They change only inside `services.lifecycle.changing`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    contest = models.OneToOneField(Contest, models.PROTECT, related_name="challenge")
    mode = models.CharField(max_length=5, choices=Mode.choices)
    origin = models.CharField(max_length=8, choices=Origin.choices)
    cancellation = models.CharField(max_length=9, choices=Cancellation.choices, blank=True)
    #: Quick-paired, between players who were both registered at the time.
    rated = models.BooleanField(default=False)
    #: A race that its creator chose to show in the listings.
    listed = models.BooleanField(default=False, db_default=False)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    #: The id of the first challenge in its line of rematches.
    series = models.CharField(max_length=ID_LENGTH, default="", db_index=True)
    #: The seats that a race had in its lobby, which its rematch gets too.
    room_seats = models.PositiveSmallIntegerField(default=0)
    #: The id of the game that the players were told had won, before the challenge closed.
    decided_for = models.CharField(max_length=ID_LENGTH, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    #: When async pairing gave it its second player.
    paired_at = models.DateTimeField(null=True, blank=True)
    #: When the clock alone will next change it: see `services.lifecycle.advance`.
    due_at = models.DateTimeField(null=True, blank=True)

    #: Not stored: this object holds every change that was committed before this moment.
    read_at: datetime | None = None

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="challenges_due"
            ),
            models.Index(fields=["contest"], condition=Q(listed=True), name="challenges_listed"),
            models.Index(
                fields=["contest"],
                condition=Q(origin="pairing", mode="async", paired_at=None),
                name="challenges_to_pair",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.mode} {self.id}"

    @cached_property
    def roster(self) -> list["Seat"]:
        """Every seat, invitations included, oldest first."""
        return list(Seat.in_order().filter(challenge=self))

    def answered(self, answer: Answer) -> list["Seat"]:
        return [seat for seat in self.roster if seat.answer == answer]

    @property
    def seated(self) -> list["Seat"]:
        return self.answered(Answer.TAKEN)

    @property
    def games(self) -> list[Game]:
        return [seat.game for seat in self.roster if seat.game]

    @property
    def people(self) -> list["Seat"]:
        """Those seated, without the computer."""
        return [seat for seat in self.seated if not seat.strength]

    @property
    def host(self) -> "Seat | None":
        """Whoever has been seated longest. In a lobby, those who are away come last."""
        now = timezone.now()
        present = [seat for seat in self.people if self.in_lobby and not seat.is_away(now)]
        return next(iter(present or self.people), None)

    @property
    def promised(self) -> int:
        """How many seats are taken, or kept for an invited player."""
        return len(self.seated) + len(self.answered(Answer.INVITED))

    @property
    def is_rated(self) -> bool:
        """A restore takes that from a challenge whose ratings had not been applied yet."""
        return self.rated and (not self.contest.exposed or any(s.outcome for s in self.roster))

    @property
    def is_async_pairing(self) -> bool:
        return self.origin == Origin.PAIRING and not self.is_race

    @property
    def is_friends_link(self) -> bool:
        """Whether each friend plays against the sender, who need not wait for the others."""
        return not (self.is_race or self.contest.ranked)

    @property
    def forfeit(self) -> "Seat | None":
        """The player who was paired with a result, and let the time to begin run out."""
        late = (seat for seat in self.seated if seat.game is None)
        return next(late, None) if self.paired_at and self.contest.is_closed else None

    def seat_of(self, player: Player) -> "Seat | None":
        return next((seat for seat in self.roster if seat.player_id == player.id), None)

    @property
    def is_race(self) -> bool:
        return self.mode == Mode.RACE

    @property
    def in_lobby(self) -> bool:
        return self.contest.status == Contest.Status.SCHEDULED

    @property
    def seats(self) -> int:
        assert self.contest.capacity is not None
        return self.contest.capacity

    @property
    def starts_at(self) -> datetime | None:
        """A race's, from the start of its countdown."""
        return self.contest.opens_at if self.is_race else None

    @property
    def phase(self) -> Phase:
        """`selectors.challenges.in_phase` says the same as a filter."""
        if self.contest.is_over:
            return Phase.FINISHED if self.contest.is_closed else Phase.CANCELLED
        under_way = self.contest.is_open if self.is_race else len(self.seated) >= self.seats
        return Phase.RUNNING if under_way else Phase.OPEN

    @property
    def lobby_closes_at(self) -> datetime:
        paired = self.origin == Origin.PAIRING
        return self.created_at + (terms.PAIRED_LOBBY_LIFE if paired else terms.LOBBY_LIFE)


class Seat(models.Model):
    challenge = models.ForeignKey(Challenge, models.CASCADE, db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    answer = models.CharField(max_length=8, choices=Answer.choices, default=Answer.TAKEN)
    #: The player's attempt, or the game that they carried in.
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="seats")
    here_until = models.DateTimeField(null=True, blank=True)
    ready_until = models.DateTimeField(null=True, blank=True)
    #: There is a result that the player has not looked at.
    unseen = models.BooleanField(default=False)
    #: Who invited the player, until they take the seat.
    sender = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    #: The player took it on being challenged by name, so that leaving is declining.
    accepted = models.BooleanField(default=False, db_default=False)
    #: The invitation is kept from the player. To everyone else it looks unanswered.
    silenced = models.BooleanField(default=False, db_default=False)
    #: The computer's strength, if this is its seat.
    strength = models.CharField(max_length=12, blank=True)

    #: The final rank, for head-to-head records; null while the result is held or voided.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The account was deleted while its rated game was under way, which is a loss.
    conceded = models.BooleanField(default=False)
    #: The player is banned, and the rival has been given back what they lost here.
    gave_back = models.BooleanField(default=False)
    #: What the race did to the player's rating, kept so that it can be taken back.
    outcome = models.CharField(max_length=6, blank=True)
    rated_at = models.DateTimeField(null=True, blank=True)
    mu_change = models.FloatField(null=True, blank=True)
    sigma_change = models.FloatField(null=True, blank=True)
    points_before = models.IntegerField(null=True, blank=True)
    points_after = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_seat_a_challenge"),
        ]

    @classmethod
    def in_order(cls) -> models.QuerySet["Seat"]:
        return cls.objects.select_related("player", "game__player").order_by("id")

    @property
    def struck(self) -> bool:
        """Whether the seat is left out of the standings."""
        return not counts_for(Use.STANDINGS, self.player, self.game)

    def is_here(self, now: datetime) -> bool:
        return bool(self.strength) or (self.here_until is not None and now < self.here_until)

    def is_away(self, now: datetime) -> bool:
        """It takes longer than ceasing to be here, so that a host can leave to send the link."""
        return not self.is_here(now - (terms.AWAY_AFTER - terms.PRESENCE))

    def is_ready(self, now: datetime) -> bool:
        return bool(self.strength) or (self.ready_until is not None and now < self.ready_until)


class Plan(models.Model):
    """What the computer means to play in a game, and when. It is deleted when that game ends."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    strength = models.CharField(max_length=12)
    moves_at = models.DateTimeField(db_index=True)
    #: Moves separated by spaces, the first of them for when the game's `move_count` is `after`.
    line = models.TextField(blank=True)
    after = models.PositiveIntegerField(default=0)


class Ticket(models.Model):
    """A player's place in the queue for quick pairing, and then the race that it led to."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    suits = models.PositiveSmallIntegerField()
    since = models.DateTimeField()
    asked_at = models.DateTimeField(db_index=True)
    race = models.ForeignKey(Challenge, models.CASCADE, null=True, blank=True, related_name="+")
    #: Whether the player has been given that race, and so can mean to leave it.
    told = models.BooleanField(default=False)


def challenge_topic(challenge_id: str) -> str:
    return f"challenge.{challenge_id}"
