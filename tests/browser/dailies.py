"""What only an operator could know or do, for tests of dailies and other sealed deals."""

import json
from functools import cache

import spider
from tests.browser.table import call
from tests.support.games import lists_of, winning_line


@cache
def todays_secret(service, day):
    """Of the 1-suit daily. `day` only keeps the cache from outliving it."""
    service.wait_for_daily(1)
    latest = "Daily.objects.filter(suits=1).latest('date').contest.deal"
    return service.shell(f"from server.daily.models import Daily; print({latest}.secret)").strip()


def solution(service, suits, *, first_win=False):
    """Of today's daily, cut into the lists that a sealed deal takes.

    The server's own line changes when it finds par; the solver's first win is always the same.
    """
    service.wait_for_daily(suits)
    code = f"""
import json
from server.daily.models import Daily
deal = Daily.objects.filter(suits={suits}).latest("date").contest.deal
print(json.dumps([deal.secret, deal.solution.split()]))
"""
    secret, line = json.loads(service.shell(code))
    game, lists = spider.Game(spider.deal(suits, secret)), [[]]
    for move in winning_line(suits, secret) if first_win else line:
        lists[-1].append(move)
        if game.play(move).reveals:
            lists.append([])
    return [moves for moves in lists if moves]


def play_daily(page, suits, lists):
    """Through the API, as the page's player."""
    game = call(page, "POST", f"/daily/today/{suits}/play")
    for moves in lists:
        path = f"/games/{game['id']}/moves"
        game = call(page, "POST", path, after=game["move_count"], moves=moves)
    return game


def close_daily(service, suits):
    """Makes today's daily a closed one of two days ago, and returns its path."""
    code = f"""
from datetime import timedelta
from django.utils import timezone
from server.daily.models import Daily
from server.games.services import contests
daily, past = Daily.objects.filter(suits={suits}).latest("date"), timedelta(days=2)
daily.date -= past
contest = daily.contest
contest.page = f"/daily/{{daily.date}}/{suits}"
contest.entry_closes_at -= past
contest.closes_at -= past
contest.save()
contests.close(contest, timezone.now())
daily.save()
print(contest.page)
"""
    return service.shell(code).strip()


def age_dailies(service, suits):
    """As after midnight: every daily is a day older, and today has a new one."""
    code = f"""
from datetime import timedelta
from django.utils import timezone
from server.daily.models import Daily
from server.core.database import writing
with writing():
    for daily in Daily.objects.filter(suits={suits}).order_by("date"):
        daily.date -= timedelta(days=1)
        daily.contest.page = f"/daily/{{daily.date}}/{suits}"
        daily.contest.entry_closes_at = min(daily.contest.entry_closes_at, timezone.now())
        daily.contest.save()
        daily.save()
"""
    service.shell(code)
    service.wait_for_daily(suits)


def outrun(service, game, players):
    """Puts that many slightly faster copies of a won game on its leaderboard."""
    code = f"""
from server.accounts.models import Player
from server.core.database import writing
from server.games.services import boards
from server.games.models import Game
with writing():
    for ahead in range(1, {players} + 1):
        copy = Game.objects.get(id={game!r})
        copy.id, copy.league, copy.clock_ms = Game().id, None, copy.clock_ms - ahead
        copy.player = Player.objects.create(username=f"rival{{ahead}}")
        copy.save(force_insert=True)
        boards.relist(copy)
"""
    service.shell(code)


def challenge_solution(service, url):
    """Of a challenge's sealed deal, cut into the lists that it takes."""
    code = f"""
from server.challenges.models import Challenge
deal = Challenge.objects.get(id={url.rpartition("/")[2]!r}).contest.deal
print(deal.suits, deal.secret, deal.solution)
"""
    suits, secret, *line = service.shell(code).split()
    return list(lists_of(spider.deal(int(suits), secret), line))
