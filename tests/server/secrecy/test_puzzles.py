"""No puzzle comes from a sealed deal, or gives away its answer or a hidden card."""

import json
from datetime import timedelta

from django.test import Client

from server.puzzles.models import GameSearch, Puzzle
from server.puzzles.tasks import search_games, stock_puzzles
from tests.server.challenges.scenes import resign
from tests.support.api import code
from tests.support.games import publish_daily
from tests.support.secrecy import leaks


def test_a_game_has_no_puzzles_until_its_deal_is_open(ann, bob, clock):
    deal, game = publish_daily(1), ann.post("/daily/today/1/play", 201)
    for _ in range(5):
        game = ann.move(game, "D")
    path = f"/games/{resign(ann, game)['id']}/puzzles"
    for caller in (ann, bob):
        assert code(caller.post(path, 403)) == code(caller.get(path, 403)) == "sealed"
    assert not GameSearch.objects.exists()
    assert leaks(Client().get(f"/puzzles?game={game['id']}").content.decode(), deal) == []
    clock.shift(timedelta(days=2))
    ann.post(path, 202)
    search_games()
    assert bob.get(path)["status"] == "done"


def test_a_puzzle_shows_only_its_face_up_cards_and_no_move(ann, clock):
    deal = publish_daily(2)
    stock_puzzles()
    offered, daily = ann.get("/puzzles/next"), ann.get("/puzzles/daily/today")
    for puzzle in (offered, daily, ann.get(f"/puzzles/{offered['id']}")):
        assert leaks(puzzle, deal, view=puzzle["position"]) == []
        assert leaks(Client().get(f"/puzzles/{puzzle['id']}").content.decode(), deal) == []
    assert leaks(json.dumps(ann.get("/me/export")), deal) == []
    for view in Puzzle.objects.values_list("position", flat=True):
        under = [cards[:down] for cards, down in zip(view["columns"], view["down"], strict=True)]
        assert {card for cards in (*under, view["stock"]) for card in cards} <= {"??"}
