from typing import Annotated, TypedDict

from django.conf import settings

from server.accounts.models import Player
from server.accounts.payloads import CallsJson, call_json
from server.api.paging import PageJson
from server.api.times import Day, Time, iso
from server.daily import selectors
from server.daily.models import Daily
from server.deals.payloads import DealJson, deal_json
from server.games.models import Game
from server.games.payloads import CleanFirst, EntryJson, entry_json
from spider.cards import SUIT_COUNTS
from spider.words import say


class AttemptJson(EntryJson):
    held: bool
    voided: bool
    streak: Annotated[int, "Days in a row with a win at this suit count, up to that day."]


class DailyJson(TypedDict):
    date: Day
    deal: DealJson
    winnable: bool
    ends_at: Annotated[Time, "When the next day begins, and this daily can no longer be begun."]
    closes_at: Annotated[Time, "When games still being played expire, and the secret is shown."]
    closed: bool
    ranked: Annotated[bool, "Whether a game begun now is. A restored backup can end that."]
    clean_first: CleanFirst
    guests: Annotated[bool, "Whether a guest may begin it."]
    my_game: Annotated[AttemptJson | None, "The caller's attempt, without a rank."]


class DailyPageJson(PageJson):
    entries: list[DailyJson]


class StreakJson(TypedDict):
    suits: Annotated[int | None, "Null counts a win at any suit count."]
    current: Annotated[int, "Days in a row with a win, up to today or yesterday."]
    best: int


class StreaksJson(TypedDict):
    streaks: list[StreakJson]


def daily_json(daily: Daily, my_game: Game | None, streak: int) -> DailyJson:
    contest = daily.contest
    assert contest.entry_closes_at
    assert contest.closes_at
    return {
        "date": daily.date.isoformat(),
        "deal": deal_json(contest.deal),
        "winnable": bool(contest.deal.winnable),
        "ends_at": iso(contest.entry_closes_at),
        "closes_at": iso(contest.closes_at),
        "closed": contest.is_closed,
        "ranked": contest.ranks_new_games,
        "clean_first": contest.clean_first,
        "guests": settings.DAILY_GUESTS,
        "my_game": _attempt_json(my_game, streak) if my_game else None,
    }


def _attempt_json(game: Game, streak: int) -> AttemptJson:
    return {**entry_json(None, game), "held": game.held, "voided": game.voided, "streak": streak}


def streaks_json(player: Player) -> StreaksJson:
    found = {suits: selectors.streak(player, suits) for suits in (*SUIT_COUNTS, None)}
    return {
        "streaks": [
            {"suits": suits, "current": streak.current, "best": streak.best}
            for suits, streak in found.items()
        ]
    }


def calls_json(player: Player) -> CallsJson:
    running = say("Your clock is running in the daily.")
    return {"calls": [call_json(id, page, running) for id, page in selectors.under_way(player)]}
