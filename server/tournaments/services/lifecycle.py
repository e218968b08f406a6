"""Takes a tournament from its lobby through its rounds and breaks. Each contest does the rest.

Requests and a Celery sweep both come here. Every step is one transaction on the locked row, so a
process that dies leaves the step either done or still due, and no round can begin twice.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.clubs.services import clubs
from server.core.database import SQLITE, writing
from server.core.errors import ApiError
from server.deals.models import Shelf
from server.deals.services import deals
from server.games.models import Contest, Phase
from server.games.selectors.uptime import after_uptime
from server.games.services import contests
from server.realtime.announcing import announce
from server.tournaments.models import Delay, EntrantState, Tournament, terms
from server.tournaments.selectors.tournaments import last_move_at, playing_on, tournament_by_id
from server.tournaments.services import notices, telling, weekly


def current(tournament_id: str) -> Tournament:
    """The tournament as the clock has it, whether or not a job has run. It locks only if behind."""
    tournament = tournament_by_id(tournament_id)
    if _is_behind(tournament):
        step(tournament_id)
        tournament = tournament_by_id(tournament_id)
    if (contest := tournament.contest) and contest.is_due(timezone.now()):
        while not contests.close(contest, timezone.now()):
            pass
        step(tournament_id)
        tournament = tournament_by_id(tournament_id)
    return tournament


def catch_up(tournaments: QuerySet[Tournament]) -> None:
    due = tournaments.filter(due_at__lte=timezone.now()).order_by("due_at")
    for tournament_id in list(due.values_list("id", flat=True)):
        with suppress(ApiError):  # its club has just been deleted
            current(tournament_id)


def step(tournament_id: str) -> None:
    with _passing_changes_on(tournament_id) as tournament:
        advance(tournament)


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """The locked tournament. It is advanced before the change, and advanced and saved after it."""
    with _passing_changes_on(tournament_id) as tournament:
        if _is_behind(tournament):
            advance(tournament)
        yield tournament
        advance(tournament)


def advance(tournament: Tournament) -> None:
    """Make every step that is due, and save. The tournament must be locked, or new."""
    now = timezone.now()
    if tournament.contest and tournament.contest.is_closed:
        _end_round(tournament, tournament.contest)
    if not (tournament.contest or tournament.is_over):
        tournament.due_at = _await_round(tournament, now)
    if tournament.contest:
        tournament.due_at = _watch_round(tournament, tournament.contest, now)
    if (reminder := _reminder_at(tournament)) and reminder > now and tournament.due_at:
        tournament.due_at = min(tournament.due_at, reminder)
    tournament.save()
    announce(tournament.topic)


def begin(tournament: Tournament, first_round_at: datetime) -> None:
    if following := weekly.following(tournament):
        advance(following)
        weekly.keep_removed_out(tournament, following)
        tournament.following = following
        if first_round_at != tournament.starts_at:
            tournament.moved_from = tournament.moved_from or tournament.starts_at
    notices.forget_changes(tournament)
    tournament.status = Phase.RUNNING
    tournament.starts_at = tournament.next_round_at = first_round_at


def resume(tournament: Tournament) -> None:
    if tournament.paused_at and tournament.next_round_at:
        soonest = timezone.now() + tournament.countdown
        tournament.next_round_at = max(tournament.next_round_at, soonest)
    tournament.paused_at = None


def end_early(tournament: Tournament) -> None:
    """A round that is under way closes at once, and counts as far as it got."""
    tournament.ended_early, tournament.paused_at = True, None
    if tournament.contest:
        contests.cut_short(tournament.contest)


def locked(tournament_id: str) -> Tournament:
    """Its club is locked first, so that nobody leaves that while the tournament changes."""
    same = Tournament.objects.filter(id=tournament_id)
    if not SQLITE:  # where the transaction itself holds the one write lock
        if club_id := same.values_list("club", flat=True).first():
            clubs.locked(club_id)
        list(same.select_for_update(no_key=True).values("id"))
    return tournament_by_id(tournament_id)


def _is_behind(tournament: Tournament) -> bool:
    closed = tournament.contest is not None and tournament.contest.is_closed
    return closed or (tournament.due_at is not None and timezone.now() >= tournament.due_at)


@contextmanager
def _passing_changes_on(tournament_id: str) -> Iterator[Tournament]:
    """The locked tournament. A change to what inboxes or calendars say of it is passed on."""
    with writing():
        tournament = locked(tournament_id)
        told, in_calendars = _inbox_state(tournament), _calendar_state(tournament)
        awaited = _awaits_reminder(tournament)
        yield tournament
        if _inbox_state(tournament) != told or (awaited and not _awaits_reminder(tournament)):
            announce(*map(inbox_topic, playing_on(tournament).values_list("player", flat=True)))
        if _calendar_state(tournament) != in_calendars:
            tournament.revision += 1
            tournament.save(update_fields=["revision"])


def _inbox_state(tournament: Tournament) -> object:
    """A race's round is told of ahead, so that no inbox is read while the cards go out."""
    contest = tournament.contest
    if tournament.is_race:
        stage: object = contest.opens_at if contest else tournament.due_round_at, tournament.is_over
    else:
        stage = tournament.contest_id, tournament.status
    return stage, tournament.starts_at, tournament.name


def _awaits_reminder(tournament: Tournament) -> bool:
    return tournament.due_at is not None and tournament.due_at == _reminder_at(tournament)


def _calendar_state(it: Tournament) -> object:
    when = it.starts_at, it.weekly_from, it.moved_from, it.time_zone, it.longest
    return it.name, when, it.status == Phase.CANCELLED, it.status == Phase.OPEN


def _reminder_at(tournament: Tournament) -> datetime | None:
    """When its entrants' inboxes change with nothing but the time."""
    contest, start = tournament.contest, tournament.starts_at
    if tournament.window and contest and contest.closes_at:
        return contest.closes_at - timedelta(seconds=terms.LAST_CALL * tournament.window)
    if start and contest and tournament.rounds_begun == 1:
        return start + terms.UNDER_WAY_AFTER
    return start - terms.STARTS_SOON if start and tournament.is_race else None


def _await_round(tournament: Tournament, now: datetime) -> datetime | None:
    """Between rounds. Returns when there will next be something to do."""
    start = tournament.next_round_at
    if not tournament.has_more_rounds:
        _finish(tournament)
        return None
    if tournament.paused_at:
        held_from = max(tournament.paused_at, start or tournament.paused_at)
        return _wait(held_from, terms.PAUSED_LIFE, tournament, now)
    if start is None:
        return _wait(tournament.created_at, terms.UNSTARTED_LIFE, tournament, now)
    if now < start - tournament.countdown:
        return start - tournament.countdown
    if now >= start and tournament.status == Phase.OPEN:
        begin(tournament, start)
    if not playing_on(tournament).exists():
        if now < start:
            return start
        tournament.delay = Delay.PLAYERS
        patience = max(terms.EMPTY_LIFE, timedelta(seconds=tournament.window or 0))
        return _wait(start, patience, tournament, now)
    tournament.next_deal = tournament.next_deal or deals.take(Shelf.CONTEST, tournament.suits)
    if tournament.next_deal is None:
        tournament.delay = Delay.DEAL
        return now + terms.POOL_RETRY
    if tournament.delay or now - start > terms.LATE:
        tournament.delay = ""
        tournament.next_round_at = start = max(start, now + tournament.countdown)
    if now >= start:
        _begin_round(tournament, start)
    return start


def _wait(
    since: datetime, most: timedelta, tournament: Tournament, now: datetime
) -> datetime | None:
    """It ends once it has waited that long while the server was up."""
    if now < (last_moment := after_uptime(since, most)):
        return last_moment
    end_early(tournament)
    _finish(tournament)
    return None


def _begin_round(tournament: Tournament, start: datetime) -> None:
    assert tournament.next_deal
    contest = contests.create(
        Contest(
            kind="tournament",
            topic=tournament.topic,
            live_progress=True,
            deal=tournament.next_deal,
            undo=tournament.undo,
            time_limit=tournament.time_limit,
            closes_at=start + timedelta(seconds=tournament.window) if tournament.window else None,
        ),
        tournament.id,
    )
    if tournament.is_race:
        entered = playing_on(tournament).values_list("player", flat=True)
        contests.schedule(contest, start)
        contests.open_for(contest, [Player(id=id) for id in entered])
    tournament.rounds_begun += 1
    tournament.contest, tournament.next_deal, tournament.next_round_at = contest, None, None
    tournament.rounds.create(number=tournament.rounds_begun, contest=contest)
    telling.of_opened_round(tournament, contest)


def _watch_round(tournament: Tournament, contest: Contest, now: datetime) -> datetime | None:
    """A move does not touch the tournament: when this time comes, it is only worked out again."""
    if tournament.is_race and (moved_at := last_move_at(contest)) and not contest.is_due(now):
        if now >= (idle_at := after_uptime(moved_at, terms.IDLE)):
            contests.cut_short(contest, unless_moved_after=moved_at)
        return min(idle_at, contest.closes_at or idle_at)
    return contest.closes_at


def _end_round(tournament: Tournament, contest: Contest) -> None:
    assert contest.closed_at
    tournament.contest = None
    tournament.next_round_at = contest.closed_at + timedelta(seconds=tournament.break_seconds)
    telling.of_changed_results(tournament, tournament.rounds_begun)


def _finish(tournament: Tournament) -> None:
    """A deal that was set aside has been committed to in public, so it is never used."""
    tournament.status = Phase.FINISHED if tournament.rounds_begun else Phase.CANCELLED
    tournament.next_round_at = tournament.next_deal = tournament.paused_at = None
    tournament.delay = ""
    notices.forget_changes(tournament)
    entered = tournament.entrants.filter(state=EntrantState.ENTERED)
    entered.update(unseen=True)
    announce(*map(inbox_topic, entered.values_list("player", flat=True)))
    telling.of_ending(tournament)
