"""The life of every contest: scheduled, then open, then closed or cancelled.

Locks are taken in this order: games by id, a pairing ticket, contests by id, then ratings. So
whoever holds a contest must not wait for a game.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from server.accounts.models import Player
from server.api.fields import invalid_fields
from server.core.database import writing
from server.core.errors import ApiError
from server.deals.services import deals
from server.games.models import Board, Contest, Event, Game, League
from server.games.models.kinds import kind_of
from server.games.selectors import absence
from server.games.selectors.contests import attempts, due_contests, locked_contests
from server.games.selectors.games import locked_games
from server.games.services import events, results, starting
from server.realtime.announcing import announce
from spider.words import say

#: How many games one transaction expires.
EXPIRED_AT_ONCE: Final = 50


@writing()
def create(contest: Contest, *address: object) -> Contest:
    """Store a new contest. With a `closes_at` it opens now; otherwise it waits for `schedule`.

    `address` has the parts of its page's path.
    """
    if contest.deal.layout:  # whoever set it up could have made it anything
        raise invalid_fields({"game": [say("A set-up position cannot be used for a challenge.")]})
    kind = kind_of(contest)
    contest.page = kind.address.format(*address)
    contest.clean_first = kind.clean_first and contest.closes_at is not None
    contest.ranked = contest.deal.sealed
    if contest.closes_at:
        contest.status, contest.opens_at = Contest.Status.OPEN, timezone.now()
        contest.entry_closes_at = contest.entry_closes_at or contest.closes_at
    contest.save(force_insert=True)
    Board.objects.bulk_create(Board(contest=contest, league=league) for league in League)
    return contest


def schedule(contest: Contest, opens_at: datetime | None) -> None:
    """Set or clear the moment from which all its clocks will run. It must be locked."""
    assert contest.status == Contest.Status.SCHEDULED
    assert contest.time_limit
    contest.opens_at = contest.entry_closes_at = opens_at
    contest.closes_at = opens_at + timedelta(seconds=contest.time_limit) if opens_at else None
    _save(contest)


def open_for(contest: Contest, players: Sequence[Player]) -> list[Game]:
    """Open a scheduled contest for these players and no others. It must be locked.

    Their cards can be seen at once, so call it no earlier than `opens_at`.
    """
    assert contest.status == Contest.Status.SCHEDULED
    assert contest.opens_at
    contest.status, contest.capacity = Contest.Status.OPEN, len(players)
    _save(contest)
    return starting.start_attempts(players, contest, contest.opens_at)


@writing()
def enter(contest: Contest, player: Player, now: datetime) -> tuple[Game, bool]:
    """The player's one attempt, and whether it began just now. Raises `closed` or `full`."""
    _lock(contest)
    if game := attempts(contest).filter(player=player).first():
        return game, False
    if not contest.takes_entrants(now):
        raise ApiError("closed")
    if _is_full(contest):
        raise ApiError("full")
    if contest.live_progress:
        announce(contest.topic)
    return starting.start_attempts([player], contest, now)[0], True


def set_capacity(contest: Contest, capacity: int) -> None:
    """It must be locked. It closes if that leaves nobody to wait for."""
    contest.capacity = capacity
    _save(contest)
    close_if_played_out(contest, timezone.now())


def extend(contest: Contest, entry_closes_at: datetime, to_play: timedelta = timedelta()) -> None:
    """Set how long an open contest lasts. It must be locked, and have no game under way."""
    contest.entry_closes_at, contest.closes_at = entry_closes_at, entry_closes_at + to_play
    _save(contest)


def cut_short(contest: Contest, *, unless_moved_after: datetime | None = None) -> None:
    """Make an open contest's time be up now, unless a game has had a move since that moment.

    It is then closed like any other that is due. Call it in a `writing` block, with the contest
    not locked.
    """
    playing = contest.games.filter(ended_at=None)
    locked = playing.select_for_update(no_key=True).order_by("id")
    moved_at = list(locked.values_list("running_since", flat=True))
    _lock(contest)
    now = timezone.now()
    if unless_moved_after and any(moment and moment > unless_moved_after for moment in moved_at):
        return
    if contest.is_open and not contest.is_due(now):
        playing.filter(deadline__gt=now).update(deadline=now)
        contest.closes_at = contest.entry_closes_at = now
        _save(contest)


def expire_absent(contest: Contest, games: Sequence[Game]) -> None:
    """`games` are all the contest's, as last read. Call it with no lock held."""
    now = timezone.now()
    if all(end > now for end in absence.expiries(games, now).values()):
        return
    with writing():
        locked = list(locked_games().filter(contest=contest).order_by("id"))
        first_end = min(game.ended_at for game in locked if game.ended_at)
        for id, end in absence.expiries(locked, now).items():
            if end <= now:
                same = Game.objects.filter(id=id, deadline__gt=max(end, first_end))
                same.update(deadline=max(end, first_end))
        _expire_overdue(contest.games.all(), now)


def withdraw(contest: Contest, game: Game) -> None:
    """Take an attempt out of an open friendly, and free its place. Both must be locked.

    An attempt on a sealed deal stays, or its player could enter again with the cards known.
    """
    if contest.is_open and not contest.ranked:
        if game.id == contest.carried_game_id:
            contest.carried_game = None
            _save(contest)
        else:
            game.contest = None
            game.save(update_fields=["contest"])
        close_if_played_out(contest, timezone.now())


@writing()
def expose_unfinished() -> int:
    """For a database that has just been restored, whose sealed deals may since have been shown.

    Returns how many contests that is true of.
    """
    Game.objects.filter(ended_at=None, ranked=True).update(ranked=False)
    return Contest.objects.filter(closed_at=None, ranked=True).update(exposed=True)


def cancel(contest: Contest) -> None:
    """End it with no result. Its deal stays sealed. It must be locked, and not be over."""
    if contest.status == Contest.Status.SCHEDULED:
        schedule(contest, None)
    contest.status, contest.closed_at = Contest.Status.CANCELLED, timezone.now()
    _save(contest)


@writing()
def close(contest: Contest, now: datetime) -> bool:
    """Expire its games, then mark it closed, unseal its deal and record the event: all once.

    One call expires a batch of games, so a large contest takes several. Once the first has been
    made, the sweep makes the rest. Returns whether the contest is over.
    """
    _expire(contest.games.all(), now)
    _lock(contest)
    if not contest.is_open or contest.closes_at is None:
        return contest.is_over
    if contest.games.filter(ended_at=None).exists():
        if now < contest.closes_at:
            contest.closes_at = contest.entry_closes_at = now
            _save(contest)
        return False
    contest.status, contest.closed_at = Contest.Status.CLOSED, min(now, contest.closes_at)
    _save(contest)
    deals.unseal(contest.deal, now)
    events.record(Event.Kind.CONTEST_CLOSED, contest)
    announce(contest.deal.topic)
    return True


def bring_up_to_date(contest: Contest, games: Sequence[Game] = ()) -> bool:
    """Do what the sweeps have not done yet for a contest that is about to be shown, with `games`.

    Returns whether there was anything to do, in which case the games must be read again.
    """
    now = timezone.now()
    if contest.is_due(now):
        close(contest, now)
    elif any(game.is_overdue(now) for game in games):
        _expire_overdue(contest.games.all(), now)
    else:
        return False
    return True


def close_if_played_out(contest: Contest, now: datetime) -> bool:
    """Close it if every game has ended and nobody else can enter. Returns whether it did.

    Call it in a `writing` block. A contest with no capacity always runs its full time.
    """
    if contest.capacity is None:
        return False
    _lock(contest)
    if not contest.is_open or contest.games.filter(ended_at=None).exists():
        return False
    return (_is_full(contest) or not contest.takes_entrants(now)) and close(contest, now)


def catch_up(games: QuerySet[Game], now: datetime | None = None) -> None:
    """Act on the deadlines that these games and their contests have passed, as the sweep would."""
    now = now or timezone.now()
    _expire_overdue(games, now)
    for contest in due_contests(now).filter(Exists(games.filter(contest=OuterRef("id")))):
        close(contest, now)


def sweep(seconds: float) -> None:
    """Act on every deadline. Contests take turns, so that a large one delays no other."""
    stop_at, unfinished = time.monotonic() + seconds, True
    while unfinished and time.monotonic() < stop_at:
        now = timezone.now()
        _expire_overdue(Game.objects.exclude(contest__in=due_contests(now)), now)
        unfinished = [contest for contest in due_contests(now) if not close(contest, now)] != []


def _expire_overdue(games: QuerySet[Game], now: datetime) -> None:
    overdue = games.filter(ended_at=None, deadline__lte=now)
    by_contest: dict[int | None, list[str]] = defaultdict(list)
    for game in overdue.select_related(None).only("contest"):
        by_contest[game.contest_id].append(game.id)
    for contest_id, ids in by_contest.items():
        for start in range(0, len(ids), EXPIRED_AT_ONCE):
            with writing():
                _expire(Game.objects.filter(id__in=ids[start : start + EXPIRED_AT_ONCE]), now)
                if contest_id:
                    close_if_played_out(Contest.objects.get(id=contest_id), now)


def _expire(games: QuerySet[Game], now: datetime) -> None:
    """Ends a batch of those that are still being played."""
    ids = list(games.filter(ended_at=None).values_list("id", flat=True)[:EXPIRED_AT_ONCE])
    locked = locked_games().filter(id__in=ids).order_by("id")
    results.expire([game for game in locked if game.playing], now)


def _is_full(contest: Contest) -> bool:
    return contest.capacity is not None and attempts(contest).count() >= contest.capacity


def _lock(contest: Contest) -> None:
    contest.refresh_from_db(from_queryset=locked_contests())


def _save(contest: Contest) -> None:
    contest.save()
    announce(contest.topic)
