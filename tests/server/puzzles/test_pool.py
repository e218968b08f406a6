"""Where puzzles come from: the pool, played games and the offline stock."""

import re

import pytest

from server import searches
from server.core.queues import LEASE, MAX_ATTEMPTS
from server.hosting import due
from server.puzzles import models
from server.puzzles.models import GameSearch, Puzzle
from server.puzzles.selectors import pool as held
from server.puzzles.services import offers, pool
from server.puzzles.tasks import search_games, stock_puzzles
from server.web.frontend import FRONTEND_DIR
from spider import puzzles
from tests.server.puzzles.scenes import LINE, by_hand, careless_game
from tests.support.api import code
from tests.support.seeded.thrift import ready_puzzles


def stock_while_due():
    for _ in range(100):
        if stock_puzzles.name not in due.tasks_with_work():
            return
        stock_puzzles()
    pytest.fail("the job never rests")


def solve_by_the_answer(caller, puzzle):
    path = f"/puzzles/{puzzle['id']}/attempts"
    line = caller.post(path)["line"]
    assert len(line) == puzzle["par"]
    return caller.post(path, moves=line)


def test_the_search_fills_an_empty_pool_and_makes_the_daily(ann, monkeypatch):
    seeds = iter(range(100))
    monkeypatch.setattr(pool.secrets, "randbits", lambda bits: next(seeds))
    monkeypatch.setattr(pool, "make", pool.make.__wrapped__)
    monkeypatch.setattr(pool, "FIRST_BATCHES", [1])
    monkeypatch.setattr(pool, "DAILY_CANDIDATES", 1)
    assert code(ann.get("/puzzles/next?suits=2", 503)) == "not_ready"
    stock_puzzles()
    for path, suits in {"next?suits=1": 1, "next?suits=4": 4, "daily/today": 2}.items():
        puzzle = ann.get(f"/puzzles/{path}")
        assert puzzle["position"]["suits"] == suits
        assert solve_by_the_answer(ann, puzzle)["solved"]


def test_the_next_puzzle_is_near_the_rating_and_stays_until_it_is_tried(ann):
    near = {by_hand(difficulty=0.3 + step / 50).id for step in range(offers.NEAREST)}
    easy, hard = by_hand(difficulty=0, themes=("splitting",)), by_hand(difficulty=1)
    [first] = {ann.get(f"/puzzles/next{query}")["id"] for query in ("", "?suits=1") * 5}
    assert first in near
    assert ann.get("/puzzles/next?theme=splitting")["id"] == easy.id
    for query, status in {
        "suits=2": 503,
        "theme=off_suit": 503,
        "suits=3": 400,
        "suits=1&theme=off_suit": 400,
        "theme=%": 400,
    }.items():
        ann.get(f"/puzzles/next?{query}", status)
    tried = []
    for _ in range(len(near) + 2):
        tried.append(ann.get("/puzzles/next")["id"])
        ann.post(f"/puzzles/{tried[-1]}/attempts", moves=LINE)
    assert set(tried) == {*near, easy.id, hard.id}
    ann.get("/puzzles/next", 503)


def test_the_pool_grows_with_use_and_no_further_than_its_limits(ann, clock, monkeypatch):
    def use_one(query=""):
        ann.post(f"/puzzles/{ann.get(f'/puzzles/next?suits=4{query}')['id']}/attempts")
        stock_while_due()
        return [held(suits).count() - models.FIRST_STOCK for suits in (1, 2, 4)]

    stock_while_due()
    assert Puzzle.objects.filter(date__isnull=False).count() == 2
    monkeypatch.setattr(offers, "RUNNING_OUT", models.FIRST_STOCK)
    assert use_one() == [0, 0, 0]
    assert use_one() == use_one() == [0, 0, offers.GROWTH]
    monkeypatch.setattr(offers, "RUNNING_OUT", 1000)
    with monkeypatch.context() as patch:
        patch.setattr(offers, "PLENTY", offers.GROWTH)
        assert use_one() == [0, 0, offers.GROWTH]
    monkeypatch.setattr(offers, "MAX_STOCK", held(4).count() + pool.BATCH)
    assert use_one() == use_one() == [0, 0, offers.GROWTH + pool.BATCH]


def test_a_game_gives_unrated_puzzles_that_go_with_it(ann, visitor):
    game = careless_game(ann)
    path = f"/games/{game['id']}/puzzles"
    assert visitor.get(path)["status"] == "none"
    assert ann.post(path, 202) == ann.post(path, 202)
    assert search_games.name in due.tasks_with_work()
    search_games()
    assert search_games.name not in due.tasks_with_work()
    first, *_ = ann.post(path)["puzzles"]
    assert (first["game"], first["rating"]) == (game["id"], None)
    solved = solve_by_the_answer(ann, first)
    assert (solved["solved"], solved["rating"]) == (True, 1500)
    assert ann.get(path)["puzzles"][0]["mine"] == solved["mine"]
    ann.get("/puzzles/next", 503)
    ann.delete(f"/games/{game['id']}")
    assert not Puzzle.objects.exists()


def test_searches_of_games_are_limited_and_a_failing_one_is_given_up(
    ann, clock, settings, monkeypatch
):
    settings.RATE_LIMITS = True
    ann.post(f"/games/{ann.post('/games', 201, suits=1)['id']}/puzzles", 404)
    paths = [f"/games/{careless_game(ann)['id']}/puzzles" for _ in range(4)]
    for path, status in zip(paths, [202, 202, 202, 429], strict=True):
        ann.post(path, status)
    GameSearch.objects.exclude(game=paths[0].split("/")[2]).delete()
    monkeypatch.setattr(searches, "run", lambda *_: 1 / 0)
    for _ in range(MAX_ATTEMPTS):
        with pytest.raises(ZeroDivisionError):
            search_games()
        clock.shift(LEASE)
    search_games()
    assert ann.get(paths[0])["status"] == "failed"
    assert ann.post(paths[0], 202)["status"] == "waiting"


def test_the_offline_stock_is_sound_and_the_page_words_every_theme():
    assert {each.position.suits for each in ready_puzzles()} == {1, 2, 4}
    for each in ready_puzzles():
        assert puzzles.judge(each.position, each.goal, each.line)
        assert each.par == len(each.line)
        assert set(each.themes) <= set(puzzles.THEMES)
    words = (FRONTEND_DIR / "static/puzzles/words.js").read_text()
    assert set(re.findall(r"^  (\w+): \{", words, re.MULTILINE)) == set(puzzles.THEMES)
