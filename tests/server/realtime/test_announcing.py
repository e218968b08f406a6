"""An idle socket reads nothing, so every change to what one shows must be announced."""

from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from server.accounts.models import Player
from server.accounts.services import accounts
from server.analysis.services import jobs
from server.analysis.tasks import rate_deals
from server.challenges.consumers import ChallengeConsumer
from server.challenges.models import Challenge
from server.challenges.tasks import advance_challenges
from server.clubs.consumers import ClubDailyConsumer
from server.clubs.models import Club
from server.core.errors import ApiError
from server.daily.consumers import LeaderboardConsumer
from server.daily.models import Daily
from server.directory.consumers import InboxConsumer
from server.fairplay.services import cases
from server.games.consumers import GameConsumer
from server.games.models import Game
from server.games.tasks import deliver_events, expire_games
from server.realtime import announcing
from server.tournaments.consumers import TournamentConsumer
from server.tournaments.models import Tournament
from server.tournaments.tasks import advance_tournaments
from spider.screen import Sign
from tests.server.challenges.scenes import begin, make, pair, resign
from tests.server.clubs.scenes import found_club
from tests.server.tournaments.scenes import organise
from tests.support.api import PASSWORD, Caller
from tests.support.games import publish_daily, win


def sockets():
    """Every one that could be open: its consumer, its player and its path."""
    anyone = Player.objects.get(username="ann")
    yield from ((GameConsumer, game.player, {"id": game.id}) for game in Game.objects.all())
    yield from ((InboxConsumer, each, {}) for each in Player.objects.filter(is_active=True))
    for consumer, model in ((ChallengeConsumer, Challenge), (TournamentConsumer, Tournament)):
        yield from ((consumer, anyone, {"id": each.id}) for each in model.objects.all())
    for day in Daily.objects.values("date", "suits"):
        yield LeaderboardConsumer, None, day
        yield from ((ClubDailyConsumer, anyone, day | {"id": c.id}) for c in Club.objects.all())


class Watching:
    """Looks at every socket's state after each request, and notes changes that nobody was told."""

    def __init__(self):
        self.heard, self.untold, self.changes, self._seen = set(), [], 0, {}

    def look(self, after):
        for key, (subject, news, fades) in list(self._seen.items()):
            with suppress(ApiError):
                state = subject.load()
                self._seen[key] = subject, subject.news(state), subject.fades(state)
                if self._seen[key][1] != news:
                    self.changes += 1
                    if not (fades or self.heard.intersection(subject.topics)):
                        self.untold.append((key, after))
        for kind, player, path in sockets():
            consumer = kind()
            consumer.player, consumer.scope = player, {"query_string": b""}
            consumer.check_login, consumer.language = lambda: None, "en"
            if (subject := consumer.subject(**path)).key not in self._seen:
                state = subject.load()
                self._seen[subject.key] = subject, subject.news(state), subject.fades(state)
        self.heard.clear()


@pytest.fixture
def watching(monkeypatch, clock, ann):
    watching, send = Watching(), Caller.send

    def send_and_look(caller, method, path, *more):
        answer = send(caller, method, path, *more)
        if not path.endswith("/moves") or answer.json()["status"] == "won":
            watching.look(f"{method} {path}")
        return answer

    at_once = SimpleNamespace(on_commit=lambda work, robust: work())
    monkeypatch.setattr(announcing, "transaction", at_once)
    monkeypatch.setattr(announcing, "_send", lambda topics, origin: watching.heard.update(topics))
    monkeypatch.setattr(Caller, "send", send_and_look)
    return watching


@pytest.fixture
def wait(clock, watching):
    def wait(**time):
        clock.shift(timedelta(**time))
        for sweep in (advance_challenges, advance_tournaments, expire_games) * 2:
            sweep()
        deliver_events()
        watching.look(f"waiting {time}")

    return wait


def in_minutes(minutes):
    return (timezone.now() + timedelta(minutes=minutes)).isoformat()


def test_a_daily_with_a_club_and_rulings(watching, wait, monkeypatch, ann, bob):
    monkeypatch.setattr(jobs, "DAILY_PAR_SECONDS", 0.05)
    found_club(ann, bob)
    publish_daily()
    guest = Caller().as_guest()
    bob.post("/daily/today/1/play", 201)
    won = win(guest, guest.post("/daily/today/1/play", 201))
    guest.register("dan")
    for step in (
        rate_deals,
        lambda: cases.note(won["id"], [Sign("fast_win", {"ms": 20})]),
        lambda: cases.void(Game.objects.get(id=won["id"]), "One reason"),
        lambda: cases.void(Game.objects.get(id=won["id"]), "Another"),
    ):
        step()
        wait(seconds=1)
    wait(days=1)
    assert (watching.untold, watching.changes > 10) == ([], True)


def test_challenges_with_a_sign_up_a_ban_and_a_deletion(watching, wait, clock, ann, bob, cat):
    guest = Caller().as_guest()
    mine, theirs = begin(clock, make(ann, number=1), ann, guest)
    win(guest, theirs)
    resign(ann, mine)
    guest.register("dan")
    make(bob, "async", opponent="ann")
    accounts.set_banned(guest.player, True)
    wait(seconds=1)
    begin(clock, pair(bob, cat), bob, cat)
    cat.delete("/me", password=PASSWORD)
    wait(days=8)
    assert (watching.untold, watching.changes > 10) == ([], True)


def test_tournaments_with_their_reminders(watching, wait, ann, bob):
    club = found_club(ann, bob)
    live = organise(ann, ann, bob, starts_at=in_minutes(120), rounds=1)
    over_days = organise(ann, ann, bob, mode="async", window=4000, club=club[-16:])
    for minutes in (30, 62):
        ann.post(f"{live}/schedule", starts_at=in_minutes(minutes))
    wait(minutes=3)
    for path in (live, over_days):
        ann.post(f"{path}/start")
    for seconds in (3, 3001, 1000, 10):
        wait(seconds=seconds)
    ann.delete(club)
    assert (watching.untold, watching.changes > 10) == ([], True)


def test_a_change_that_is_not_announced_is_noticed(watching, ann):
    game = ann.post("/games", 201, suits=1)
    Game.objects.update(assisted=True)
    watching.look("an update")
    assert watching.untold == [(f"game.{game['id']}", "an update")]
