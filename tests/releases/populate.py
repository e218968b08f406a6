"""Uses commit 47f0fc7 for two days as players would, and backs its database up.

It prints a *visit*: the moment at which it stopped, and the requests for `ask.py` to make next.
Those read everything, play on, and read everything again after the deadlines have passed.
"""

import io
import json
import random
import sys
from datetime import UTC, datetime

import django
import time_machine
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

import spider
from spider import solver

django.setup()

from server.accounts.models import Player  # noqa: E402
from server.accounts.services.accounts import set_banned  # noqa: E402
from server.analysis.tasks import rate_deals, review_games  # noqa: E402
from server.daily.tasks import publish_dailies  # noqa: E402
from server.deals.models import Deal  # noqa: E402
from server.fairplay.services import cases  # noqa: E402
from server.fairplay.tasks import screen_games  # noqa: E402
from server.games.models import Game  # noqa: E402
from server.games.services import results  # noqa: E402
from server.games.tasks import expire_games  # noqa: E402

PASSWORD = "ten-columns-five-deals"
DAY = 86_400


class Town:
    """Players by name, and the paths of all that they have made."""

    def __init__(self, clock):
        self.clock, self.chance = clock, random.Random(1)
        self.logins, self.challenges, self.next_steps = {"visitor": {}}, [], []
        self.tournaments, self.club = [], None

    def ask(self, name, method, path, /, **body):
        response = Client(SERVER_NAME="localhost").generic(
            method,
            f"/api/v1{path}",
            json.dumps(body),
            "application/json",
            headers=self.logins.get(name),
        )
        assert response.status_code < 300, (path, response.content)
        return response.json() if response.content else None

    def post(self, name, path, /, **body):
        return self.ask(name, "POST", path, **body)

    def sign_up(self, name, **more):
        made = self.post(name, "/accounts", username=name, password=PASSWORD, **more)
        self.logins[name] = {"Authorization": f"Bearer {made['token']}"}

    def shelve(self, shelf):
        secret = self.chance.randbytes(32).hex()
        line = " ".join(map(str, solver.solve(spider.deal(1, secret)).moves))
        sealed = {"secret": secret, "commitment": spider.commitment(1, secret)}
        Deal.objects.create(suits=1, shelf=shelf, winnable=True, solution=line, **sealed)

    def lists(self, game):
        """The deal's solution, cut after each move that shows a card, with each list's `after`."""
        deal = Game.objects.get(id=game["id"]).deal
        replay, moves = spider.Game(deal.start()), []
        for move in deal.solution.split() or map(str, solver.solve(deal.start()).moves):
            moves.append(move)
            if replay.play(move).reveals or replay.won:
                after = game["move_count"] + replay.move_count - len(moves)
                yield {"after": after, "moves": moves}
                moves = []

    def play(self, name, game, lists=None, pause=2):
        """The first `lists` of the solution, or all. Returns those that are left."""
        line = list(self.lists(game))
        for body in line[:lists]:
            self.clock.shift(pause)
            self.post(name, f"/games/{game['id']}/moves", **body)
        return line[lists:] if lists else []

    def leave_unfinished(self, name, game):
        """Its last list is played in the visit."""
        for body in self.play(name, game, -1):
            self.next_steps.append((name, f"/games/{game['id']}/moves", body))

    def look_ahead(self, name, game):
        for after, move in enumerate("DU"):
            game = self.post(name, f"/games/{game['id']}/moves", after=after, moves=[move])
        return game

    def resign(self, name, game):
        self.post(name, f"/games/{game['id']}/resign")

    def challenge(self, name, **terms):
        if not terms.keys() & {"number", "game"}:
            self.shelve("contest")
        return self.note(self.post(name, "/challenges", **terms))

    def note(self, challenge):
        self.clock.shift(1)
        self.challenges.append(f"/challenges/{challenge['id']}")
        return self.challenges[-1]

    def pair(self, first, second):
        self.shelve("contest")
        self.post(first, "/pairing", suits=1)
        return self.note(self.post(second, "/pairing", suits=1))

    def begin(self, path, *names):
        for name in names:
            self.post(name, f"{path}/play")
        self.clock.shift(3)
        return [self.post(name, f"{path}/play") for name in names]

    def organise(self, organiser, *entrants, **terms):
        self.clock.shift(1)
        for _ in range(terms["rounds"]):
            self.shelve("contest")
        path = f"/tournaments/{self.post(organiser, '/tournaments', suits=1, **terms)['id']}"
        for name in entrants:
            self.post(name, f"{path}/join")
        self.tournaments.append(path)
        return path

    def daily(self, name):
        self.clock.shift(1)
        return self.post(name, "/daily/today/1/play")


def first_day(town):
    for name in ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"):
        town.sign_up(name)
    town.sign_up("robot", bot=True)
    town.logins["guest"] = {"Authorization": f"Bearer {town.post('guest', '/guests')['token']}"}
    town.clock.shift(1)
    town.post("ann", "/me/tokens", name="laptop")
    town.shelve("daily")
    publish_dailies()
    club = town.post("ann", "/clubs", name="Les araignées")
    town.club = f"/clubs/{club['id']}"
    for name in ("bob", "cat", "fay", "hal"):
        town.post(name, f"{town.club}/join", code=club["code"])
    town.play("gus", suspect := town.daily("gus"))
    screen_games()  # it holds that win, and no later one is screened
    town.post("cat", f"/games/{suspect['id']}/report", reason="Too good.")
    town.play("fay", town.look_ahead("fay", town.daily("fay")), pause=1)
    won = {}
    for pause, name in enumerate(("ann", "bob", "dan", "eve", "robot", "guest"), 2):
        town.play(name, won.setdefault(name, town.daily(name)), pause=pause)
    town.play("cat", town.daily("cat"), 3)  # it is left to expire
    results.set_voided(Game.objects.get(id=won["dan"]["id"]), True)
    town.play("hal", hasty := town.daily("hal"), pause=0)
    cases.approve(Game.objects.get(id=hasty["id"]))

    for pause in (2, 0):  # a rated race, and one whose win is held
        ahead, behind = town.begin(town.pair("ann", "bob"), "ann", "bob")
        town.play("ann", ahead, pause=pause)
        town.resign("bob", behind)
    ahead, behind = town.begin(town.pair("eve", "cat"), "eve", "cat")
    town.play("eve", ahead, 4)
    town.resign("eve", ahead)
    town.resign("cat", behind)
    set_banned(Player.objects.get(username="eve"), True)

    ahead, behind = town.begin(town.pair("hal", "bob"), "hal", "bob")
    town.play("hal", ahead)
    town.resign("bob", behind)

    cup = town.organise("dan", "ann", "bob", "hal", name="Cup", mode="race", rounds=2, listed=True)
    town.post("dan", f"{cup}/start")
    for pause in (3, 60):
        town.clock.shift(pause)
        games = {name: town.post(name, f"{cup}/play") for name in ("ann", "bob", "hal")}
        town.play("hal", games["hal"])
        town.play("ann", games["ann"], 4)
        for name in ("ann", "bob"):
            town.resign(name, games[name])
    town.post("dan", f"{cup}/strike", player="hal", round=2, reason="Late.")
    town.ask("hal", "DELETE", "/me", password=PASSWORD)
    del town.logins["hal"]

    town.post("cat", f"{town.challenge('cat', mode='race', suits=1)}/leave")
    town.post("bob", f"{town.challenge('cat', mode='async', suits=1, opponent='bob')}/decline")
    # No job runs after these two, so they are stored as a stopped server would leave them.
    town.challenge("dan", mode="race", suits=1)
    overdue = town.begin(town.challenge("dan", mode="race", suits=1), "dan", "cat")
    town.play("dan", overdue[0], 4)
    return won["bob"]


def second_day(town, daily_win):
    town.shelve("daily")
    publish_dailies()
    expire_games()
    town.play("ann", town.daily("ann"))
    town.leave_unfinished("fay", town.look_ahead("fay", town.daily("fay")))
    town.play("dan", town.daily("dan"), pause=0)
    town.leave_unfinished("bob", town.daily("bob"))
    town.play("cat", town.daily("cat"), 2)

    won, paused, given_up = (town.post("ann", "/games", suits=1, number=n) for n in (1, 2, 3))
    town.play("ann", won)
    town.leave_unfinished("ann", paused)
    town.post("ann", f"/games/{paused['id']}/pause")
    town.post("ann", f"/games/{given_up['id']}/moves", after=0, moves=["D", "U", "D"])
    town.resign("ann", given_up)
    town.post("ann", f"/games/{given_up['id']}/review")
    review_games()
    town.post("ann", f"/games/{given_up['id']}/coach")
    review_games()
    rate_deals()
    offline = town.post("bob", "/games", suits=2, number=4)
    town.post("bob", f"/games/{offline['id']}/moves", after=0, moves=["D", "U"], times_ms=[5, 900])

    week = town.organise(
        "ann", "bob", "fay", name="Week", mode="async", rounds=1, club=town.club[7:]
    )
    town.post("ann", f"{week}/start")
    town.play("bob", town.post("bob", f"{week}/play"), pause=3)
    town.leave_unfinished("fay", town.look_ahead("fay", town.post("fay", f"{week}/play")))
    coming = {"starts_at": "2031-04-01T19:00:00Z", "weekly": True, "time_zone": "Europe/Paris"}
    weekly = town.organise("cat", "ann", "bob", name="Tuesdays", mode="race", rounds=3, **coming)
    town.post("cat", f"{weekly}/remove", player="bob")
    town.shelve("contest")
    waiting = town.note(town.post("fay", "/pairing", suits=1, mode="async"))
    town.play("fay", town.post("fay", f"{waiting}/play"))

    town.challenge("ann", game=won["id"])
    carried = town.challenge("bob", game=daily_win["id"], opponent="cat")
    town.leave_unfinished("cat", town.post("cat", f"{carried}/play"))
    link = town.challenge("ann", mode="async", suits=1, seats=3, time_limit=3600, undo=False)
    town.play("ann", town.post("ann", f"{link}/play"))
    town.play("guest", town.post("guest", f"{link}/play"), 3)
    town.next_steps.append(("bob", f"{link}/join", {}))
    friendly = town.challenge("cat", mode="async", suits=2, number=5)
    town.post("dan", f"{friendly}/join")

    ahead, behind = town.begin(town.pair("bob", "ann"), "bob", "ann")
    town.resign("ann", behind)
    town.leave_unfinished("bob", ahead)
    town.challenge("bob", mode="race", suits=1, seats=4, opponent="ann")
    counting_down = town.challenge("robot", mode="race", suits=1)
    for name in ("robot", "guest"):
        town.post(name, f"{counting_down}/play")
    town.next_steps.insert(0, ("guest", f"{counting_down}/leave", {}))


def reads(town):
    public = ["/daily", "/ladder/1", "/players/ann/versus/bob", "/players/cat/ratings"]
    public += ["/players/ann", "/listings", *town.tournaments]
    for day in ("2031-03-09", "2031-03-10"):
        ends = (
            "",
            "/par",
            "/leaderboard",
            "/leaderboard?league=bots",
            "/leaderboard.csv",
            "/standings",
            "/signs",
        )
        public += [f"/daily/{day}/1{end}" for end in ends]
    games = Game.objects.order_by("created_at", "id")
    public += [f"/games/{game.id}/{end}" for game in games for end in ("replay", "review", "coach")]
    public += [path + end for path in town.challenges for end in ("", "/splits", "/ghost/ann")]
    yield from (("visitor", path) for path in public)
    own = [
        "",
        "/inbox",
        "/games",
        "/stats",
        "/streaks",
        "/tokens",
        "/challenges?status=running",
    ]
    for name in town.logins:
        yield from ((name, f"/me{end}") for end in own)
        yield name, "/daily/2031-03-09/1/leaderboard?order=moves"
    for end in ("", "/daily/2031-03-09/1", "/daily/2031-03-10/1", "/seasons/2031-03/1"):
        yield "ann", town.club + end
    yield from (("ann", path) for path in ("/me/export", *town.tournaments))


def main(backup):
    call_command("migrate", verbosity=0)
    with time_machine.travel(datetime(2031, 3, 9, 12, tzinfo=UTC), tick=False) as clock:
        town = Town(clock)
        daily_win = first_day(town)
        clock.shift(DAY)
        second_day(town, daily_win)
        browser = Client()
        browser.force_login(Player.objects.get(username="cat"))
        town.logins["browser"] = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
        call_command("backup", backup, "--overwrite", stdout=io.StringIO())
        moment = timezone.now().isoformat()
    looking = [[0, town.logins[name], "GET", path, {}] for name, path in reads(town)]
    playing = [[1, town.logins[name], "POST", path, body] for name, path, body in town.next_steps]
    playing.append([0, {}, "POST", "/tokens", {"username": "ANN", "password": PASSWORD + "?"}])
    week_later = [8 * DAY, {}, "GET", "/ladder/1", {}]
    feed = [0, {}, "GET", "/events", {}]
    requests = [feed, *looking, *playing, *looking, week_later, *looking]
    print(json.dumps({"moment": moment, "requests": requests}))


if __name__ == "__main__":
    main(**json.load(sys.stdin))
