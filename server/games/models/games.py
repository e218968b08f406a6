from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

import spider
from server.accounts.models import Player
from server.api.times import MILLISECOND
from server.deals.models import Deal
from server.games.models import packing
from server.games.models.contests import Contest
from server.ids import ID_LENGTH, new_id


class Status(models.TextChoices):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class League(models.TextChoices):
    PEOPLE = "people"
    BOTS = "bots"


class Game(models.Model):
    """Where a game stands. Its `moves` are the truth; the rest can be rebuilt from them."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    contest = models.ForeignKey(
        Contest, models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    status = models.CharField(max_length=8, choices=Status.choices, default=Status.PLAYING)
    created_at = models.DateTimeField(default=timezone.now)
    #: When it was made, or last had a move.
    touched_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    #: The whole position, hidden cards included, as `packing` writes it.
    table = models.TextField()
    move_count = models.PositiveIntegerField(default=0)
    undo_count = models.PositiveIntegerField(default=0)
    runs = models.PositiveSmallIntegerField(default=0)
    face_down = models.PositiveSmallIntegerField(default=0)
    #: The index of the move that an undo would take back.
    last_step = models.PositiveIntegerField(null=True, blank=True)
    #: A deal from the stock has been taken back.
    looked_ahead = models.BooleanField(default=False)
    #: How many of the last moves auto-finish made.
    auto_moves = models.PositiveSmallIntegerField(default=0)

    #: The time used before `running_since`, which is the start or the last move. That is null while
    #: the clock stands, so for an ended game this is its whole time.
    clock_ms = models.PositiveBigIntegerField(default=0)
    running_since = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    #: When its player last had a socket open or made a request. Null if their absence ends nothing.
    heard_at = models.DateTimeField(null=True, blank=True)
    #: A practice game in which the client gave the times of some moves.
    self_timed = models.BooleanField(default=False)

    ranked = models.BooleanField(default=False)
    #: A result that waits for an operator's review. One that is `approved` is never held again.
    held = models.BooleanField(default=False)
    approved = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    #: It used a hint or an outlook, or began partway through another game or at a set-up position.
    assisted = models.BooleanField(default=False)
    #: A win that looked ahead, in a contest that is `clean_first`.
    demoted = models.BooleanField(default=False)
    #: The board that lists this win, if any. Only `services.boards` sets it.
    league = models.CharField(max_length=6, choices=League.choices, null=True, blank=True)
    #: The same for an ended attempt that was not won, which is listed below the wins in standings.
    also_ran = models.CharField(max_length=6, choices=League.choices, null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contest", "player"], name="one_attempt_a_contest"),
        ]
        indexes = [
            models.Index(
                fields=["contest", "league", "demoted", "clock_ms", "move_count", "id"],
                condition=Q(league__isnull=False),
                name="board_by_time",
            ),
            models.Index(
                fields=["contest", "league", "demoted", "move_count", "clock_ms", "id"],
                condition=Q(league__isnull=False),
                name="board_by_moves",
            ),
            models.Index(
                fields=["contest", "also_ran", "-runs", "face_down", "id"],
                condition=Q(also_ran__isnull=False),
                name="board_by_progress",
            ),
            models.Index(fields=["player", "-created_at"], name="games_of_player"),
            # The admin's list, and the two short ones that an operator works through.
            models.Index(fields=["created_at", "id"], name="games_by_age"),
            models.Index(fields=["created_at", "id"], condition=Q(held=True), name="games_held"),
            models.Index(
                fields=["created_at", "id"], condition=Q(voided=True), name="games_voided"
            ),
            models.Index(
                fields=["deadline"], condition=Q(ended_at__isnull=True), name="games_to_expire"
            ),
        ]

    def __str__(self) -> str:
        return f"game {self.id}"

    @cached_property
    def position(self) -> spider.Position:
        """Every card. Clients get `payloads.game_json`, which masks it."""
        return packing.unpack_position(self.table)

    def lay_out(self, position: spider.Position) -> None:
        self.position = position
        self.table = packing.pack_position(position)
        self.runs, self.face_down = len(position.runs), position.face_down

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def topic(self) -> str:
        return f"game.{self.id}"

    @property
    def topics(self) -> list[str]:
        """Its own, and its contest's."""
        return [self.topic, self.contest.topic] if self.contest else [self.topic]

    def is_overdue(self, now: datetime) -> bool:
        return self.playing and self.deadline is not None and now >= self.deadline

    def is_behind(self, now: datetime) -> bool:
        """Whether it, or its contest, has a deadline that has passed and not been acted on."""
        return self.is_overdue(now) or (self.contest is not None and self.contest.is_due(now))

    def elapsed_ms(self, now: datetime) -> int:
        if self.running_since is None:
            return self.clock_ms
        until = min(now, self.deadline) if self.deadline else now
        return self.clock_ms + max(0, (until - self.running_since) // MILLISECOND)

    def run_clock(self, now: datetime) -> None:
        """Banks the time so far, in whole milliseconds so that none is lost. The clock then cannot
        go back for a request that was received earlier, or by a machine whose time is behind."""
        banked = self.elapsed_ms(now) - self.clock_ms
        self.clock_ms += banked
        self.running_since = (self.running_since or now) + banked * MILLISECOND

    def set_clock(self, time_ms: int) -> None:
        """To the client's time. It stands there, since only the client knows when play goes on."""
        self.clock_ms, self.running_since, self.self_timed = time_ms, None, True

    def stop_clock(self, now: datetime) -> None:
        self.clock_ms, self.running_since = self.elapsed_ms(now), None


class StoredMove(models.Model):
    """One line of a game's log, which only ever grows."""

    pk = models.CompositePrimaryKey("game", "index")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    index = models.PositiveIntegerField()
    text = models.CharField(max_length=6)
    #: The game's clock when the move was received, or the time that the client gave it.
    time_ms = models.PositiveBigIntegerField()
    #: What the move lifted and turned, as `packing` writes it.
    effects = models.CharField(max_length=24, blank=True)
    #: The game's `last_step` before this move. The links make the undo stack, so that a move costs
    #: the same however long the game is.
    previous = models.PositiveIntegerField(null=True)
    #: Whether it took part of a run to an empty column: the one move that needs its count written.
    partial = models.BooleanField(default=False)

    @property
    def step(self) -> spider.Step:
        return packing.unpack_step(self.text, self.effects)
