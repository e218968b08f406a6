"""What each kind of contest says about itself. Everything outside its own app reads this record.

An app registers its record in its module `kind`, which is imported at start-up. No part has a
default, so a kind that leaves one out fails the type check, and the start.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Generic, TypeVar

from django.db.models import Q, QuerySet

from server.accounts.models import Player
from server.games.models.contests import Contest
from server.games.models.events import Event
from server.games.models.games import Game

Json = TypeVar("Json", bound=Mapping[str, object])


@dataclass(frozen=True)
class Section(Generic[Json]):
    """Fields that a kind adds to a reply about a player. `shape` is their `TypedDict`."""

    shape: type[Json]
    read: Callable[[Player], Json]


@dataclass(frozen=True)
class Listing:
    """How a kind comes to be among the listings."""

    #: Rows with an `id`, a `group` and a time `at`, which are listed by group and then by time.
    find: Callable[[], QuerySet[Any]]
    #: A `ListingJson` for each of these ids that is its own.
    describe: Callable[[Sequence[str]], Iterable[Mapping[str, Any]]]


@dataclass(frozen=True, kw_only=True)
class ContestKind:
    #: It is stored in each contest, so it can never change.
    name: str
    #: A `Sentence`, so that it is worded for each reader.
    title: str
    #: The path of its page, with a `{}` for each part that `contests.create` is given.
    address: str

    #: Whether this viewer, who has been shown one game of a contest, may see the others.
    may_see: Callable[[Contest, Player | None], bool]
    #: Where its players begin at different times, a win that looked ahead ranks after the others.
    clean_first: bool
    #: At least the best two attempts that a game of it is ranked among, with their ranks.
    leaders: Callable[[Contest, Game], Iterable[tuple[int, Game]]]
    #: Whether its games may be played by an account that has stored all that it may.
    open_to_full_accounts: bool

    #: Which of its ended games a public profile lists, as a filter on games.
    on_profiles: Callable[[], Q]
    #: The final places of those of these games that have one, by their ids.
    places: Callable[[Sequence[Game]], Mapping[str, int]] | None
    profile: Section[Any] | None
    #: Its `calls`, if it has any, join those of the other kinds.
    inbox: Section[Any] | None
    listing: Listing | None
    #: Its part of "export my data".
    export: Callable[[Player], Mapping[str, object]] | None

    #: Each is given the `Event` of that name, in a transaction: see `services.events`.
    game_ended: Callable[[Event], None] | None
    result_changed: Callable[[Event], None] | None
    contest_closed: Callable[[Event], None] | None
    podium_due: Callable[[Event], None] | None
    #: A player was banned, let back or signed up; or is being deleted. See `accounts`' follow-ups.
    player_updated: Callable[[Player], Iterator[None]] | None
    player_deleted: Callable[[Player], Iterator[None]] | None
    #: A guest has logged in as the second player, who is to have their places.
    guest_logged_in: Callable[[Player, Player], None] | None

    def reaction_to(self, event: Event) -> Callable[[Event], None] | None:
        return {
            Event.Kind.GAME_ENDED: self.game_ended,
            Event.Kind.RESULT_CHANGED: self.result_changed,
            Event.Kind.CONTEST_CLOSED: self.contest_closed,
            Event.Kind.PODIUM_DUE: self.podium_due,
        }[Event.Kind(event.kind)]


#: By name, in the order of `INSTALLED_APPS`.
KINDS: Final[dict[str, ContestKind]] = {}


def register(kind: ContestKind) -> None:
    if KINDS.setdefault(kind.name, kind) is not kind:
        raise ValueError(f"Two kinds of contest are named {kind.name}.")


def kind_of(contest: Contest) -> ContestKind:
    return KINDS[contest.kind]
