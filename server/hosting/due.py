"""Asks in one query which sweeps have work to do. Each part reads the end of an index."""

from datetime import datetime, timedelta
from typing import Final

from django.db import connection
from django.utils import timezone

from server.analysis.models import Kind
from server.core.statements import fetch
from server.deals.models import STOCK, Shelf
from server.puzzles.models import FIRST_STOCK
from spider.cards import SUIT_COUNTS


def _any(rows: str) -> str:
    return f"EXISTS (SELECT 1 FROM {rows})"


def _any_job(*kinds: Kind) -> str:
    listed = ", ".join(f"'{kind}'" for kind in kinds)
    free = "due_at <= moment.now"
    return _any(f"analysis_job WHERE kind IN ({listed}) AND finished_at IS NULL AND {free}")


def _any_unread(readers: str, feed: str, theirs: str = "TRUE") -> str:
    unread = _any(f"{feed} WHERE id > reader.cursor AND {theirs}")
    ready = "NOT stopped AND (sending OR due_at <= moment.now)"
    return _any(f"{readers} reader WHERE {ready} AND {unread}")


_BARE_SHELVES = [
    f"(SELECT COUNT(*) FROM deals_deal WHERE shelf = '{shelf}' AND suits = {suits}) < {wanted}"
    for shelf, wanted in STOCK.items()
    for suits in SUIT_COUNTS
]
_POOL = "puzzles_puzzle WHERE date IS NULL AND search_id IS NULL"
_FEW_PUZZLES = [
    "NOT " + _any(f"{_POOL} AND suits = {suits} LIMIT 1 OFFSET {FIRST_STOCK - 1}")
    for suits in SUIT_COUNTS
]

#: For each task, whether it has work. A sweep that is not listed is taken to have none.
CONDITIONS: Final = {
    "server.games.tasks.expire_games": " OR ".join(
        [
            _any("games_game WHERE ended_at IS NULL AND deadline <= moment.now"),
            _any("games_contest WHERE closed_at IS NULL AND closes_at <= moment.now"),
        ]
    ),
    "server.games.tasks.deliver_events": _any("games_event WHERE due_at <= moment.now"),
    "server.daily.tasks.publish_dailies": (
        f"(SELECT COUNT(*) FROM daily_daily WHERE date = moment.today) < {len(SUIT_COUNTS)}"
    ),
    "server.challenges.tasks.advance_challenges": _any(
        "challenges_challenge WHERE due_at <= moment.now"
    ),
    "server.tournaments.tasks.advance_tournaments": _any(
        "tournaments_tournament WHERE due_at <= moment.now"
    ),
    "server.public_events.tasks.send_webhooks": " OR ".join(
        [
            _any_unread("public_events_webhook", "public_events_publicevent"),
            _any_unread("public_events_chat", "public_events_publicevent"),
            _any_unread("clubs_clubchat", "clubs_clubevent", "club_id = reader.club_id"),
        ]
    ),
    "server.challenges.tasks.move_computers": _any("challenges_plan WHERE moves_at <= moment.now"),
    "server.deals.tasks.stock_pool": " OR ".join(
        [_any(f"deals_deal WHERE shelf = '{Shelf.PROOF}'"), *_BARE_SHELVES]
    ),
    "server.fairplay.tasks.screen_games": _any("fairplay_screening WHERE due_at <= moment.now"),
    "server.analysis.tasks.review_games": _any_job(Kind.REVIEW, Kind.OUTLOOK, Kind.COACH),
    "server.analysis.tasks.rate_deals": _any_job(Kind.PAR, Kind.GRADE),
    "server.puzzles.tasks.search_games": _any("puzzles_gamesearch WHERE due_at <= moment.now"),
    "server.puzzles.tasks.stock_puzzles": " OR ".join(
        [
            _any("puzzles_shortage"),
            "NOT " + _any("puzzles_puzzle WHERE date = moment.today"),
            "NOT " + _any("puzzles_puzzle WHERE date > moment.today"),
            *_FEW_PUZZLES,
        ]
    ),
    "server.accounts.tasks.follow_up_players": _any("accounts_followup"),
    "server.accounts.tasks.send_mail": _any("accounts_letter WHERE due_at <= moment.now"),
}
#: The sweeps whose work shows on sockets at a set time, and how late they may be.
_TIMED: Final = [
    "server.games.tasks.expire_games",
    "server.challenges.tasks.advance_challenges",
    "server.tournaments.tasks.advance_tournaments",
]
_LATE: Final = timedelta(seconds=2)


def tasks_with_work() -> set[str]:
    return _with_work(list(CONDITIONS), timezone.now())


def clock_is_late() -> bool:
    """Whether a deadline has passed that its worker should have acted on by now."""
    return bool(_with_work(_TIMED, timezone.now() - _LATE))


def _with_work(tasks: list[str], now: datetime) -> set[str]:
    conditions = ", ".join(CONDITIONS[task] for task in tasks)
    [answers] = fetch(
        f"SELECT {conditions} FROM (SELECT %s AS now, %s AS today) AS moment",
        connection.ops.adapt_datetimefield_value(now),
        connection.ops.adapt_datefield_value(timezone.localdate(now)),
    )
    return {task for task, has_work in zip(tasks, answers, strict=True) if has_work}
