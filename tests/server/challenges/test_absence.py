"""Once a game in a race has ended, nobody waits long for a rival who has gone."""

import pytest

from server.challenges.tasks import advance_challenges
from server.games.services import presence, uptime
from tests.server.challenges.scenes import begin, column, make, resign, turn_a_card
from tests.support.live import hear
from tests.support.service import until


def pass_time(clock, seconds):
    """With the server up."""
    for step in [5] * (seconds // 5) + [seconds % 5]:
        clock.shift(step)
        uptime.pulse()
        advance_challenges()


@pytest.fixture
def race(clock, ann, bob):
    path = make(ann)
    games = begin(clock, path, ann, bob)
    uptime.pulse()
    return path, *games


def test_the_countdown_is_shown_and_ends_the_race(clock, ann, bob, race):
    path, anns, bobs = race
    pass_time(clock, 10)
    bob.get(f"/games/{bobs['id']}")
    resign(ann, turn_a_card(ann, anns))
    assert column(ann.get(path), "expires_at") == [None, None]
    pass_time(clock, 119)
    assert column(ann.get(path), "expires_at") == [None, "2031-03-10T12:02:13Z"]
    pass_time(clock, 1)
    ended = ann.get(path)
    assert (ended["winner"], column(ended, "status")) == ("ann", ["resigned", "expired"])
    assert column(ended, "elapsed_ms")[1] == 130_000


def test_absence_counts_from_before_the_first_end_but_ends_nothing_until_then(clock, ann, race):
    path, anns, _ = race
    pass_time(clock, 200)
    assert column(ann.get(path), "expires_at") == [None, None]
    resign(ann, anns)
    ended = ann.get(path)
    assert (ended["status"], column(ended, "elapsed_ms")) == ("finished", [200_000] * 2)


@pytest.mark.parametrize(
    "ask",
    [
        lambda bob, path, game: bob.get(f"/games/{game['id']}/moves"),
        lambda bob, path, game: bob.get(f"/games/{game['id']}/steps"),
        lambda bob, path, game: bob.post(f"{path}/play"),
        lambda bob, path, game: bob.move(game, "D"),
        lambda bob, path, game: bob.move(game, "U", expect=422),
    ],
    ids=["log", "steps", "play", "a move and its retry", "a refused move"],
)
def test_any_request_about_the_game_keeps_it(clock, ann, bob, race, ask):
    path, anns, bobs = race
    resign(ann, anns)
    for _ in range(2):
        pass_time(clock, 100)
        ask(bob, path, bobs)
        assert column(ann.get(path), "expires_at") == [None, None]
    pass_time(clock, 119)
    ann.get(f"/games/{bobs['id']}", 404)
    assert ann.get(path)["status"] == "running"
    pass_time(clock, 1)
    assert ann.get(path)["status"] == "finished"


def test_an_open_socket_keeps_a_rival_who_is_thinking(live, clock, ann, bob, race):
    path, anns, bobs = race
    resign(ann, anns)
    with live.socket(f"/ws/games/{bobs['id']}", bob) as socket:
        hear(socket)
        pass_time(clock, 150)
        assert column(ann.get(path), "expires_at") == [None, None]
        clock.shift(4)  # between two pulses
    until(lambda: not presence._sockets)
    pass_time(clock, 119)
    assert ann.get(path)["status"] == "running"
    pass_time(clock, 1)
    assert ann.get(path)["status"] == "finished"


def test_time_when_the_server_was_down_is_not_absence(clock, ann, race):
    path, anns, _ = race
    resign(ann, anns)
    pass_time(clock, 20)
    clock.shift(600)
    assert ann.get(path)["status"] == "running"
    uptime.pulse(returning=True)
    pass_time(clock, 99)
    assert ann.get(path)["status"] == "running"
    pass_time(clock, 1)
    assert ann.get(path)["status"] == "finished"


def test_an_async_game_waits(clock, ann, bob):
    path = make(ann, "async")
    bob.post(f"{path}/play")
    resign(ann, ann.post(f"{path}/play"))
    clock.shift(600)
    assert ann.get(path)["status"] == "running"
