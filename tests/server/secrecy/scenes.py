"""A contest of each kind and stage on a sealed deal, with everyone who might look at it."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import product

from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Challenge
from server.clubs.models import Club
from server.deals.models import Deal
from server.games.models import Game
from server.games.selectors.moves import moves_and_times
from server.puzzles.selectors import pool
from server.puzzles.tasks import stock_puzzles
from server.tournaments.models import Tournament
from tests.server.analysis.test_coach import coached, resigned
from tests.server.challenges.scenes import begin, lists_for, make, outplay, path_of, resign, stock
from tests.server.clubs.scenes import found_club
from tests.server.tournaments.scenes import organise, start
from tests.support.api import Caller
from tests.support.games import publish_daily, win
from tests.support.secrecy import leaks

SUITS = 2


@dataclass
class Scene:
    """`callers` are by role. Each has at most one game, and it is on the scene's deal."""

    deal: Deal
    callers: dict[str, Caller]
    challenge: str | None = None
    day: str | None = None
    tournament: str | None = None
    club: Club | None = None
    games: list[str] = field(default_factory=list)

    def __post_init__(self):
        players = [caller.id for caller in self.callers.values()]
        self.games = list(Game.objects.filter(player__in=players).values_list("id", flat=True))
        self.callers |= {"stranger": Caller().register(), "visitor": Caller()}

    @property
    def removed(self):
        return list(self.club.barred.all()) if self.club else []

    def addresses(self, route, viewer):
        """The route with its parts filled in with each real value. Some routes have none here."""
        route = re.sub(r"<\w+:(\w+)>", r"{\1}", route)
        first, second, *_ = (caller.name for caller in self.callers.values())
        route += "?q={username}" if route == "/players" else ""
        route += "?suits={suits}" if route.endswith("/seasons") else ""
        route += f"?code={self.club.code}" if route.endswith("/invitation") and self.club else ""
        values = {"suits": [SUITS], "number": [1], "game": self.games, "round": [1]}
        values["month"] = [f"{timezone.now():%Y-%m}"]
        values |= {"username": [first], "rival": [second], "id": self._ids(route, viewer)}
        values["date"] = [self.day] if self.day else []
        names = re.findall(r"{(\w+)}", route)
        choices = product(*(values[name] for name in names))
        return [route.format(**dict(zip(names, chosen, strict=True))) for chosen in choices]

    def _ids(self, route, viewer):
        if "/challenges/" in route:
            return [self.challenge] if self.challenge else []
        if "/tournaments/" in route:
            return [self.tournament] if self.tournament else []
        if "/clubs/" in route:
            return [self.club.id] if self.club else []
        if route.startswith("/puzzles/"):
            return [puzzle.id for puzzle in pool()[:1]] or self.games
        if "/tokens/" in route:
            caller = self.callers[viewer]
            return list(caller.player.tokens.values_list("id", flat=True)) if caller.id else []
        return self.games

    def has_closed(self):
        return self.deal.contests.filter(status="closed").exists()

    def leaks(self, viewer, text):
        """What `text` tells beyond the viewer's own table and moves, as they now stand."""
        if not leaks(text, self.deal):  # it has no card or move at all
            return []
        game = Game.objects.filter(player=self.callers[viewer].id, deal=self.deal).first()
        if game is None:
            return leaks(text, self.deal)
        view = game.position.view().to_json()
        return leaks(text, self.deal, view=view, own_moves=moves_and_times(game)[0])


def _cast(*roles):
    return {role: Caller().register() for role in roles}


def _four_players():
    return _cast("midway", "unmoved", "resigned", "winner")


def _play(callers, games):
    midway, _, given_up, winner = games
    for moves in lists_for(midway)[:6]:
        midway = callers["midway"].move(midway, *moves)
    resign(callers["resigned"], given_up)
    win(callers["winner"], winner)


def _of_challenge(path, callers):
    challenge = Challenge.objects.get(id=path.rpartition("/")[2])
    return Scene(challenge.contest.deal, callers, challenge.id)


def daily(clock):
    deal, callers = publish_daily(SUITS), _four_players()
    _play(callers, [each.post(f"/daily/today/{SUITS}/play", 201) for each in callers.values()])
    return Scene(deal, callers, day="today", club=_club_of(callers))


def _club_of(callers):
    club = Club.objects.get(id=found_club(*callers.values()).rpartition("/")[2])
    club.barred.add(Player.objects.create(username=f"removed-{club.id}"))
    return club


def _of_tournament(path, callers, **more):
    found = Tournament.objects.get(id=path.rpartition("/")[2])
    deal = found.next_deal or found.contest.deal
    return Scene(deal, callers, tournament=found.id, **more)


def live_round(clock):
    callers = _four_players()
    path = organise(callers["midway"], *callers.values(), suits=SUITS, listed=True)
    _play(callers, start(clock, path, callers["midway"], *callers.values()))
    return _of_tournament(path, callers)


def clubs_async_round(clock):
    callers, waiting = _four_players(), _cast("waiting")
    everyone = callers | waiting
    club = _club_of(everyone)
    path = organise(callers["midway"], *everyone.values(), mode="async", suits=SUITS, club=club.id)
    _play(callers, start(clock, path, callers["midway"], *callers.values()))
    return _of_tournament(path, everyone, club=club)


def round_to_come(clock):
    callers = _cast("organiser", "entrant")
    soon = (timezone.now() + timedelta(seconds=3)).isoformat()
    path = organise(callers["organiser"], callers["entrant"], suits=SUITS, starts_at=soon)
    clock.shift(2.999)
    return _of_tournament(path, callers)


def race(clock):
    callers = _four_players()
    path = make(callers["midway"], suits=SUITS, seats=4)
    _play(callers, begin(clock, path, *callers.values()))
    return _of_challenge(path, callers)


def link(clock):
    callers, invited = _four_players(), _cast("invited")
    path = make(callers["midway"], "async", SUITS, seats=6, opponent=invited["invited"].name)
    _play(callers, [each.post(f"{path}/play") for each in callers.values()])
    return _of_challenge(path, callers | invited)


def lobby(clock):
    callers = _cast("host", "seated", "invited")
    path = make(callers["host"], suits=SUITS, seats=4, opponent=callers["invited"].name)
    callers["seated"].post(f"{path}/play", 202)
    return _of_challenge(path, callers)


def countdown(clock):
    callers = _cast("host", "seated")
    path = make(callers["host"], suits=SUITS)
    for caller in callers.values():
        caller.post(f"{path}/play", 202)
    clock.shift(2.999)
    return _of_challenge(path, callers)


def paired(clock):
    callers = _cast("first", "second")
    stock(SUITS)
    path = path_of(callers["first"].post("/pairing", suits=SUITS, mode="async"))
    win(callers["first"], callers["first"].post(f"{path}/play"))
    callers["second"].post("/pairing", suits=SUITS, mode="async")
    return _of_challenge(path, callers)


SEALED = [daily, race, link, lobby, countdown, paired, live_round, clubs_async_round, round_to_come]


def nothing_sealed(clock):
    """For the routes that refuse every sealed deal: a closed daily, a race and a practice game."""
    deal, callers = publish_daily(SUITS), _cast("practising", "rival")
    player, day = callers["practising"], callers["rival"].get(f"/daily/today/{SUITS}")["date"]
    stock_puzzles()
    clock.shift(2 * 86_400)
    path = make(player, suits=SUITS)
    outplay(clock, path, *callers.values())
    game = player.post(f"/daily/{day}/{SUITS}/practice", 201)
    for move in deal.solution.split():
        if not game["can_finish"]:
            game = player.move(game, move)
    ended = organise(player, callers["rival"], mode="async", suits=SUITS, rounds=1)
    player.post(f"{ended}/start")
    player.post(f"{ended}/end")
    coached(player, resigned(player, "DD"))
    stock(SUITS)
    return Scene(deal, callers, path.rpartition("/")[2], day, ended.rpartition("/")[2])
