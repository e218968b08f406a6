"""Ways into the states that the tests of tournaments are about."""

from datetime import datetime

from tests.server.challenges.scenes import stock
from tests.server.clubs.scenes import end_game, table

BREAK = 10


def organise(organiser, *entrants, deals=None, **terms):
    """The path of a new tournament, with a deal in the pool for each round."""
    terms = {"name": "Cup", "mode": "race", "suits": 1, "rounds": 2, "break": BREAK} | terms
    for _ in range(terms["rounds"] if deals is None else deals):
        stock(terms["suits"])
    path = f"/tournaments/{organiser.post('/tournaments', 201, **terms)['id']}"
    for entrant in entrants:
        entrant.post(f"{path}/join")
    return path


def start(clock, path, organiser, *players):
    """Returns the players' games of the first round."""
    organiser.post(f"{path}/start")
    clock.shift(3)
    return [player.post(f"{path}/play") for player in players]


def play_round(clock, path, *plays):
    """Each of `plays` is a player, and how their game ends."""
    return [end_game(clock, player, player.post(f"{path}/play"), how) for player, how in plays]


def totals(caller, path):
    return table(caller.get(path)["standings"])


def stage(caller, path):
    tournament = caller.get(path)
    return tournament["status"], tournament["round"], [r["status"] for r in tournament["rounds"]]


def reminders(caller):
    return [reminder["news"] for reminder in caller.get("/me/inbox")["tournaments"]]


def correct(caller, path, expect=200, **terms):
    answer = caller.send("PATCH", path, terms)
    assert answer.status_code == expect, answer.content
    return answer.json()


def calls(caller):
    return [(call["before"], call["news"]) for call in caller.get("/me/inbox")["calls"]]


def let_it_start(clock, caller, path):
    """Returns the path of next week's."""
    clock.move_to(datetime.fromisoformat(caller.get(path)["starts_at"]))
    return f"/tournaments/{caller.get(path)['next']}"
