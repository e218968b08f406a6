import json

import spider
from tests.support.api import code
from tests.support.games import publish_daily, win, winning_line


def test_following_the_first_move_of_each_hint_never_repeats_a_position(ann):
    game, seen = ann.post("/games", 201, suits=2, number=11), set()
    while moves := ann.get(f"/games/{game['id']}/hint")["moves"]:
        game = ann.move(game, moves[0])
        assert json.dumps(game["position"]) not in seen
        seen.add(json.dumps(game["position"]))
    assert len(seen) > 30
    assert game["assisted"]


def test_a_contest_gives_no_hint(ann):
    publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    assert code(ann.get(f"/games/{game['id']}/hint", 409)) == "hint_unavailable"
    assert not ann.get(f"/games/{game['id']}")["assisted"]


def test_a_hint_for_an_ended_game_is_empty_and_leaves_it_unassisted(ann):
    won = win(ann, ann.post("/games", 201, suits=1, number=1))
    assert ann.get(f"/games/{won['id']}/hint")["moves"] == []
    assert ann.get(f"/games/{won['id']}") == won


def test_auto_finish_wins_exactly_when_it_is_offered(ann, visitor):
    game = ann.post("/games", 201, suits=1, number=1)
    path = f"/games/{game['id']}"
    for move in winning_line(1, 1):
        if game["can_finish"]:
            break
        assert code(ann.post(f"{path}/finish", 409)) == "not_certain"
        game = ann.move(game, move)
    won = ann.post(f"{path}/finish")
    assert (won["status"], won["can_finish"]) == ("won", False)
    assert ann.post(f"{path}/finish", 409)["game"] == won
    verdict = spider.verify(spider.deal(1, 1), visitor.get(f"{path}/replay")["moves"])
    assert (verdict.won, verdict.move_count) == (True, won["move_count"])


def test_playing_on_from_anyones_replay_is_assisted_practice(ann, bob):
    line = winning_line(1, 1)
    source = ann.post("/games", 201, suits=1, number=1)
    bob.post("/games", 404, game=source["id"])
    midway = ann.move(source, *line[:20])
    ann.move(midway, *line[20:])
    fork = bob.post("/games", 201, game=source["id"], after=20)
    assert (fork["position"], fork["move_count"]) == (midway["position"], 20)
    assert fork["assisted"]
    assert bob.move(fork, "U", *line[19:])["status"] == "won"
    bob.post("/games", 400, game=source["id"], after=len(line))
    bob.post("/games", 400, game=source["id"], after=len(line) + 1)
    assert bob.get("/me/games")["count"] == 1
    assert not bob.post("/games", 201, game=source["id"])["assisted"]
