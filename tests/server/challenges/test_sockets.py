import pytest
from websockets.exceptions import InvalidStatus

from server.challenges.tasks import advance_challenges
from tests.server.challenges.scenes import begin, column, make, path_of, resign, turn_a_card
from tests.support.live import hear


@pytest.fixture(autouse=True)
def _only_announcements(monkeypatch):
    """Otherwise the periodic refresh would hide a change that nothing announced."""


def pushed(socket, wanted=bool):
    return hear(socket, lambda message: wanted(message["challenge"]))["challenge"]


def expect_inbox(socket, invitations=(), your_turn=(), results=()):
    wanted = {"invitations": invitations, "your_turn": your_turn, "results": results}
    return hear(socket, lambda m: all(tuple(map(path_of, m[k])) == v for k, v in wanted.items()))


def test_every_step_of_a_race_is_pushed_to_a_visitor(live, clock, ann, bob):
    path = make(ann)
    with live.socket(f"/ws{path}") as socket:
        assert hear(socket) == {"type": "challenge", "challenge": ann.get(path)}
        bob.post(f"{path}/play", 202)
        pushed(socket, lambda c: column(c, "ready") == [False, True])
        ann.post(f"{path}/play", 202)
        pushed(socket, lambda c: c["starts_at"])
        clock.shift(3)
        advance_challenges()
        pushed(socket, lambda c: c["status"] == "running")
        turn_a_card(bob, bob.post(f"{path}/play"))
        pushed(socket, lambda c: c["standings"][0]["face_down"] < 44)
        clock.shift(1800)
        advance_challenges()
        assert pushed(socket, lambda c: c["status"] == "finished")["winner"] == "bob"


def test_a_rival_who_returns_has_missed_nothing(live, clock, ann, bob):
    path = make(ann)
    mine, theirs = begin(clock, path, ann, bob)
    with live.socket(f"/ws{path}", bob) as socket:
        pushed(socket)
    mine = turn_a_card(ann, mine)
    clock.shift(60)
    with live.socket(f"/ws{path}", bob) as socket:
        assert column(pushed(socket), "move_count") == [mine["move_count"], 0]
    assert bob.post(f"{path}/play") == theirs | {"elapsed_ms": 60_000}


def test_invitations_turns_and_results_arrive_live(live, ann, bob):
    with live.socket("/ws/me", bob) as socket:
        assert expect_inbox(socket) == {"type": "inbox", **bob.get("/me/inbox")}
        path = make(ann, "async", opponent="bob")
        assert expect_inbox(socket, invitations=(path,))["invitations"][0]["rivals"] == ["ann"]
        theirs = bob.post(f"{path}/play")
        expect_inbox(socket, your_turn=(path,))
        resign(bob, theirs)
        expect_inbox(socket)
        resign(ann, turn_a_card(ann, ann.post(f"{path}/play")))
        assert expect_inbox(socket, results=(path,))["results"][0]["winner"] == "ann"
        bob.post(f"{path}/seen", 204)
        expect_inbox(socket)


def test_a_links_sender_hears_of_each_result(live, ann, bob):
    carried = resign(ann, ann.post("/games", 201, suits=1, number=1))
    path = path_of(ann.post("/challenges", 201, game=carried["id"]))
    with live.socket("/ws/me", ann) as socket:
        expect_inbox(socket)
        resign(bob, bob.post(f"{path}/play"))
        assert expect_inbox(socket, results=(path,))["results"][0]["status"] == "open"


@pytest.mark.parametrize("path", ["/ws/me", "/ws/challenges/0123456789abcdef"])
def test_a_socket_with_nothing_to_show_is_refused(live, path):
    with pytest.raises(InvalidStatus):
        live.socket(path)
