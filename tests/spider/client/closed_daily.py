"""Run inside a server's shell: a daily of long ago, played with the server's own code."""

from datetime import date, timedelta

from django.utils import timezone

import spider
from server.accounts.models import Player
from server.daily.models import Daily
from server.games.models import Contest
from server.games.services import contests, playing
from tests.support.games import lists_of, shelve


def play_and_close(day, results):
    """`results` maps each name to whether it is a bot, its seconds, and its undone moves."""
    deal, now = shelve(None), timezone.now()
    terms = {"kind": "daily", "topic": day, "deal": deal}
    contest = contests.create(Contest(**terms, closes_at=now + timedelta(hours=1)), day, 1)
    first = str(spider.legal_moves(deal.start())[0])
    for name, (bot, seconds, wasted) in results.items():
        player = Player.objects.create(username=name, bot=bot)
        game, _ = contests.enter(contest, player, now)
        after = 0
        for moves in lists_of(deal.start(), [first, "U"] * wasted + deal.solution.split()):
            playing.submit(player, game.id, after, moves, now + timedelta(seconds=seconds))
            after += len(moves)
    Daily.objects.create(date=date.fromisoformat(day), suits=1, contest=contest)
    contests.close(contest, now)
