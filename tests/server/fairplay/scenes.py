"""Ranked games of each kind that the screen must tell apart."""

from itertools import count

from benchmarks.screen.honest import honest_game, tidiness
from server.fairplay.models import Case
from server.fairplay.tasks import screen_games
from server.games.models import Game
from server.hosting.due import tasks_with_work
from tests.support.games import lists_of

DAILY = "/daily/today/1"


def start_of(game):
    return Game.objects.get(id=game["id"]).deal.start()


def honest_win(start, first_seed=0):
    games = (honest_game(start, tidiness, seed, looks=False) for seed in count(first_seed))
    return [str(move) for move in next(game for game in games if game.won).moves]


def play(caller, game, moves, before_each=lambda: None):
    for moves_list in lists_of(start_of(game), map(str, moves)):
        before_each()
        game = caller.move(game, *moves_list)
    return game


def enter(caller):
    return caller.post(f"{DAILY}/play", 201)


def screen_all():
    while screen_games.name in tasks_with_work():
        screen_games()


def now(caller, game):
    return caller.get(f"/games/{game['id']}")


def signs(game):
    case = Case.objects.filter(game=game["id"]).first()
    return {sign["kind"] for sign in case.signs} if case else set()


def listed(caller):
    return [entry["player"] for entry in caller.get(f"{DAILY}/leaderboard")["entries"]]
