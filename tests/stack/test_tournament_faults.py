"""A tournament, and its webhooks, through `kill -9` of every process and of Redis."""

import json

import pytest
import standardwebhooks

from tests.support.live import hear
from tests.support.receiver import SECRET
from tests.support.service import until
from tests.support.stack_compose import WEBS
from tests.support.stack_players import Account, holding

pytestmark = [pytest.mark.stack, pytest.mark.timeout(900), pytest.mark.xdist_group("stack")]


def game_of(player, path):
    return until(lambda: (answer := player.post(f"{path}/play")).get("position") and answer)


def test_no_result_is_lost_and_no_round_doubled(stack, receiver):
    ann, bob = Account(stack).register(), Account(stack).as_guest()
    terms = {"name": "Faults", "mode": "race", "suits": 1, "rounds": 2, "break": 5, "listed": True}
    id = ann.post("/tournaments", **terms)["id"]
    path, victims = f"/tournaments/{id}", [*WEBS, "worker-clock", "redis"]
    for player in (ann, bob):
        player.post(f"{path}/join")
    ann.post(f"{path}/start")
    ann.post(f"/games/{ann.move(game_of(ann, path), 'D')['id']}/resign")
    bobs = bob.move(game_of(bob, path), "D")

    for name in victims:  # in a round
        stack[name].kill()
    stack.revive()
    assert game_of(bob, path)["move_count"] == 1
    with holding(stack, "LOCK tournaments_round IN SHARE MODE") as wait:
        bob.post(f"/games/{bobs['id']}/resign")
        wait()
        for name in victims:  # at the end of a break, with the next round half made
            stack[name].kill()
    stack.revive()

    with bob.socket(f"/ws{path}") as socket:
        hear(socket, lambda message: message["tournament"]["rounds"][1]["status"] == "running")
        ann.post(f"/games/{ann.move(game_of(ann, path), 'D')['id']}/resign")
        bob.post(f"/games/{game_of(bob, path)['id']}/resign")
        ended = hear(socket, lambda message: message["tournament"]["status"] == "finished")
    assert [each["by_round"] for each in ended["tournament"]["standings"]] == [[1.5, 1], [1.5, 0]]
    assert stack.sql("SELECT count(*) FROM games_contest WHERE page = %s", path) == [(2,)]
    assert "Faults: 0." in stack.manage("audit")

    def told():
        posts = [post for post in receiver.posts if id.encode() in post.body]
        return posts and json.loads(posts[-1].body)["type"] == "tournament.finished" and posts

    events = [standardwebhooks.Webhook(SECRET).verify(p.body, p.headers) for p in until(told)]
    assert [(event["type"], event["data"]["round"]) for event in events] == [
        *(("round.opened", 1), ("round.closed", 1), ("round.opened", 2), ("round.closed", 2)),
        ("tournament.finished", None),
    ]
