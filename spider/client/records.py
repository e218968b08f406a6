"""What the API answers with. Field names are the API's own."""

from dataclasses import dataclass, field
from datetime import date, datetime

from spider.client.answers import Answer
from spider.position import Position


@dataclass(frozen=True)
class Player(Answer):
    id: str
    username: str
    bot: bool
    guest: bool


@dataclass(frozen=True)
class Login(Answer):
    player: Player
    token: str


@dataclass(frozen=True)
class Deal(Answer):
    """An open deal has a `number`; a sealed one a `commitment` and, once closed, a `secret`."""

    suits: int
    number: int | None
    commitment: str | None
    secret: str | None


@dataclass(frozen=True)
class OpenDeal(Answer):
    suits: int
    number: int
    position: Position


@dataclass(frozen=True)
class Contest(Answer):
    """`kind` is `daily`, `challenge` or `tournament`, and `url` the path of its page."""

    kind: str
    url: str
    title: str | None = None


@dataclass(frozen=True)
class Game(Answer):
    """A game on the server. `position` is a view."""

    id: str
    player: str
    status: str
    ranked: bool
    held: bool
    deal: Deal
    position: Position
    move_count: int
    undo_count: int
    score: int
    elapsed_ms: int
    can_finish: bool
    contest: Contest | None = None
    looked_ahead: bool = False
    clean_first: bool = False

    @property
    def playing(self) -> bool:
        return self.status == "playing"


@dataclass(frozen=True)
class Refusal(Answer):
    code: str
    message: str
    index: int


@dataclass(frozen=True)
class Verdict(Answer):
    valid: bool
    won: bool
    move_count: int
    score: int
    position: Position
    error: Refusal | None


@dataclass(frozen=True)
class Hint(Answer):
    moves: list[str]
    reason: str


@dataclass(frozen=True)
class Replay(Answer):
    deal: Deal
    position: Position
    moves: list[str]
    times_ms: list[int]
    player: str | None = None


@dataclass(frozen=True)
class Daily(Answer):
    date: date
    deal: Deal
    winnable: bool
    closes_at: datetime
    clean_first: bool = False


@dataclass(frozen=True)
class Entry(Answer):
    """One player's result. `rank` and `game` are None until they have begun."""

    rank: int | None
    player: str
    player_id: str
    bot: bool
    game: str | None
    status: str
    elapsed_ms: int | None
    move_count: int | None
    undo_count: int | None
    runs: int | None
    face_down: int | None
    looked_ahead: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Leaderboard(Answer):
    """One page of it. A pushed one has no `me` or `next`."""

    entries: list[Entry]
    count: int
    me: Entry | None = None
    next: str | None = None


@dataclass(frozen=True)
class Absentee(Answer):
    player: str
    player_id: str


@dataclass(frozen=True)
class Challenge(Answer):
    """`struck` lists the players whom an operator has taken out of the standings.

    `decided` names the winner as soon as nobody can beat or tie them. `host` is a player's id.
    """

    id: str
    url: str
    mode: str
    status: str
    deal: Deal
    seats: int
    undo: bool
    time_limit: int | None
    starts_at: datetime | None
    closes_at: datetime | None
    standings: list[Entry]
    winner: str | None
    struck: list[Absentee] | None = None
    decided: str | None = None
    forfeit: str | None = None
    host: str | None = None
    rematch: str | None = None
    dropped: list[Absentee] | None = None
    removed: list[Absentee] | None = None

    @property
    def closed(self) -> bool:
        return self.status in ("finished", "cancelled")


@dataclass(frozen=True)
class ChallengePage(Answer):
    entries: list[Challenge]
    count: int
    next: str | None


@dataclass(frozen=True)
class Sign(Answer):
    kind: str
    message: str


@dataclass(frozen=True)
class Finding(Answer):
    """Why a result was held. `review` is `held`, `approved` or `voided`."""

    game: str
    player: str
    review: str
    signs: list[Sign]


@dataclass(frozen=True)
class FindingPage(Answer):
    entries: list[Finding]
    count: int
    next: str | None


@dataclass(frozen=True)
class Standings(Answer):
    """One page of them. `by_runs` counts the attempts that ended with 0 to 8 runs."""

    entries: list[Entry]
    count: int
    wins: int
    by_runs: list[int]
    me: Entry | None
    next: str | None


@dataclass(frozen=True)
class Queue(Answer):
    """How many wait for a live `race`, and how many `results` for async pairing."""

    suits: int
    race: int
    results: int


@dataclass(frozen=True)
class Queues(Answer):
    entries: list[Queue]


@dataclass(frozen=True)
class PlayerPage(Answer):
    entries: list[Player]
    count: int
    next: str | None


@dataclass(frozen=True)
class RatingPoint(Answer):
    at: datetime
    rating: int


@dataclass(frozen=True)
class RatingLine(Answer):
    suits: int
    rating: int
    rank: int
    provisional: bool
    wins: int
    draws: int
    losses: int
    history: list[RatingPoint]


@dataclass(frozen=True)
class Streak(Answer):
    """Days in a row with a daily won. `suits` is None for any suit count."""

    suits: int | None
    current: int
    best: int


@dataclass(frozen=True)
class Appearance(Answer):
    """A game in a contest. `replay` says whether it can be watched yet."""

    contest: Contest
    game: str
    replay: bool
    suits: int
    status: str
    elapsed_ms: int
    move_count: int
    runs: int
    place: int | None
    begun_at: datetime


@dataclass(frozen=True)
class PuzzleRecord(Answer):
    rating: int
    provisional: bool
    solved: int
    missed: int
    streak: int
    best_streak: int


@dataclass(frozen=True)
class Profile(Answer):
    id: str
    username: str
    bot: bool
    guest: bool
    ratings: list[RatingLine]
    streaks: list[Streak]
    contests: list[Appearance]
    puzzles: PuzzleRecord
