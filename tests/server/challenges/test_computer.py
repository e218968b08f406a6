import subprocess
import sys
from itertools import pairwise

import pytest

import spider
from server.challenges.models import Plan, Rating, terms
from server.challenges.services import computer
from server.challenges.tasks import move_computers
from server.core.limits import MAX_COMPUTER_RACES
from server.games.models import Game
from server.games.selectors.moves import moves_and_times
from spider import player
from tests.server.challenges.scenes import begin, column, make, path_of, resign, stock
from tests.support.games import win


def its_game():
    return Game.objects.get(player__bot=True)


def run(clock, turns):
    """Take the computer's turns, each at its own time."""
    for _ in range(turns):
        if plan := Plan.objects.first():
            clock.move_to(plan.moves_at)
            move_computers()


def test_every_strength_has_a_pace():
    assert tuple(terms.SECONDS_A_MOVE) == player.STRENGTHS


def test_no_request_can_search_since_the_routes_do_not_load_the_player():
    probe = "import sys, django; django.setup(); import server.urls; print('numba' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    assert done.stdout.strip() == "False", done.stderr


@pytest.mark.parametrize("strength", player.STRENGTHS)
def test_it_plays_the_built_in_players_moves_at_a_persons_pace(clock, ann, strength):
    path = make(ann, computer=strength)
    begin(clock, path, ann)
    race = ann.get(path)
    assert sorted(zip(column(race, "player"), column(race, "bot"), strict=True)) == [
        (f"Computer ({strength})", True),
        ("ann", False),
    ]
    for _ in range(3):
        move_computers()
    assert (its_game().move_count, race["rated"]) == (0, False)
    run(clock, 20)
    moves, times = moves_and_times(its_game())
    engine, same = spider.Game(its_game().deal.start()), player.Player(strength, its_game().deal_id)
    while engine.move_count < len(moves):
        engine.play_all(same.choose(engine.view()))
    assert len(moves) >= 10
    assert moves == [str(move) for move in engine.moves][: len(moves)]
    pauses = [(later - sooner) / 1000 for sooner, later in pairwise([0, *times])]
    assert all(0.7 <= pause <= 8.5 for pause in pauses)


def test_it_plays_to_the_end_and_can_win(clock, ann):
    number = next(n for n in range(1, 99) if player.play_out(spider.deal(1, n)).won)
    path = path_of(ann.post("/challenges", 201, suits=1, number=number, computer="expert"))
    (mine,) = begin(clock, path, ann)
    for _ in range(40):
        run(clock, 10)
        ann.post(f"{path}/play")  # or she would count as absent
    assert (its_game().status, ann.get(path)["status"]) == ("won", "running")
    resign(ann, mine)
    assert ann.get(path)["winner"] == "Computer (expert)"
    assert not Rating.objects.exists()


def test_it_does_not_keep_a_winner_waiting_and_takes_a_rematch(clock, ann):
    path = make(ann, computer="beginner")
    win(ann, *begin(clock, path, ann))
    run(clock, 1)
    assert ann.get(path)["winner"] == "ann"
    stock()
    again = path_of(ann.post(f"{path}/rematch", 201))
    assert ann.post(f"{again}/play", 202)["starts_at"]


def test_after_a_resignation_it_plays_only_until_it_is_ahead(clock, ann):
    path = make(ann, computer="club")
    resign(ann, *begin(clock, path, ann))
    run(clock, 60)
    assert ann.get(path)["winner"] == "Computer (club)"
    assert 40 < its_game().face_down < 44


def test_it_does_not_hurry_after_a_restart(clock, ann):
    begin(clock, make(ann, computer="club"), ann)
    run(clock, 1)
    clock.shift(300)
    for _ in range(10):
        move_computers()
    assert its_game().move_count == 1


def test_leaving_cancels_and_the_computer_cannot_be_invited(ann):
    path = make(ann, computer="club")
    assert ann.post(f"{path}/leave")["status"] == "cancelled"
    ann.post("/challenges", 400, mode="async", suits=1, number=1, opponent="Computer (club)")


def test_one_player_has_only_so_many_races_with_it(settings, ann, bob):
    settings.RATE_LIMITS = True
    terms = {"suits": 1, "number": 1, "computer": "club"}
    paths = [path_of(ann.post("/challenges", 201, **terms)) for _ in range(MAX_COMPUTER_RACES)]
    assert "End or leave one" in ann.post("/challenges", 429, **terms)["error"]["message"]
    bob.post("/challenges", 201, **terms)
    ann.post(f"{paths[0]}/leave")
    ann.post("/challenges", 201, **terms)


def test_everyones_first_race_is_served_before_anyones_second(clock, ann, bob, monkeypatch):
    for caller in (ann, ann, ann, bob):
        begin(clock, make(caller, computer="club"), caller)
    served = []
    monkeypatch.setattr(computer, "_take_turn", lambda plan: served.append(plan.rival))
    move_computers()
    assert served == [ann.id, bob.id, ann.id, ann.id]
    monkeypatch.setattr(computer, "SWEEP_SECONDS", -1)
    move_computers()
    assert len(served) == 5
