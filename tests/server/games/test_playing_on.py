"""A socket plays on from the game that it last saw, and never from one that has changed."""

import pytest
from django.core.management import call_command
from django.utils import timezone

from server.games.models import Game
from server.games.selectors.games import own_game
from server.games.services import playing
from tests.server.challenges.scenes import make, resign
from tests.server.test_query_counts import queries


@pytest.fixture
def game(clock, ann):
    return ann.move(ann.post("/games", 201, suits=1, number=1), "D")


def play_on(known, *moves):
    return playing.play_on(known, known.move_count, moves, timezone.now(), None)


def test_it_stores_what_submit_would_with_two_statements(clock, ann, game):
    twin = ann.move(ann.post("/games", 201, suits=1, number=1), "D")
    known = own_game(ann.player, game["id"])
    for move, reads in (("D", []), ("U", ["SELECT"]), ("U", ["SELECT"]), ("D", [])):
        clock.shift(3)
        with queries(*reads, "UPDATE", "INSERT"):
            assert play_on(known, move)
        twin = ann.move(twin, move)
        assert ann.get(f"/games/{game['id']}") == twin | {"id": game["id"]}
    call_command("audit")


@pytest.mark.parametrize("meanwhile", ["move", "pause", "hint", "resign", "delete"])
def test_it_stores_nothing_on_a_game_that_has_changed(ann, game, meanwhile):
    known, path = own_game(ann.player, game["id"]), f"/games/{game['id']}"
    {
        "move": lambda: ann.move(game, "U"),
        "pause": lambda: ann.post(f"{path}/pause"),
        "hint": lambda: playing.accept_help(ann.player, game["id"], timezone.now()),
        "resign": lambda: resign(ann, game),
        "delete": lambda: ann.delete(path),
    }[meanwhile]()
    before = list(Game.objects.values())
    assert (play_on(known, "D"), list(Game.objects.values())) == (False, before)
    call_command("audit")


def test_it_stores_nothing_past_a_deadline_or_one_that_was_brought_forward(clock, ann):
    game = ann.move(ann.post(f"{make(ann, 'async', time_limit=60)}/play"), "D")
    early, late = (own_game(ann.player, game["id"]) for _ in range(2))
    Game.objects.update(deadline=timezone.now())
    assert not play_on(early, "D")
    Game.objects.update(deadline=late.deadline)
    clock.shift(60)
    assert (play_on(late, "D"), Game.objects.get().move_count) == (False, 1)
