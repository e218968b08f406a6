"""What calls an entrant back, and what the listings say."""

from contextlib import ExitStack

from tests.server.tournaments.scenes import BREAK, calls, organise, play_round, start
from tests.support.live import hear


def round_call(number):
    return [
        (
            f"Round {number} of “Cup” is about to begin.",
            f"Your clock is running in round {number} of “Cup”.",
        )
    ]


def test_an_entrant_is_called_to_each_round_that_they_have_yet_to_play(clock, host, ann, bob, cat):
    path = organise(host, ann, bob, listed=True)
    assert calls(ann) == []
    host.post(f"{path}/start")
    ahead = ann.get("/me/inbox")["calls"]
    clock.shift(3)
    cat.post(f"{path}/join")
    assert ann.get("/me/inbox")["calls"] == ahead
    assert (calls(ann), calls(cat), calls(host)) == (round_call(1), [], [])
    play_round(clock, path, (ann, "dealt"))
    assert (calls(ann), calls(bob)) == ([], round_call(1))
    play_round(clock, path, (bob, "dealt"))
    host.post(f"{path}/pause")
    assert calls(ann) == []
    host.post(f"{path}/resume")
    assert calls(ann) == calls(cat) == round_call(2)
    assert [each["joinable"] for each in cat.get("/listings")["entries"]] == [True]
    clock.shift(BREAK)
    host.get(path)
    assert [each["joinable"] for each in cat.get("/listings")["entries"]] == [False]


def test_an_open_inbox_hears_of_the_next_round_during_the_break(live, clock, host, ann):
    path = organise(host, ann)
    start(clock, path, host)
    host.get(path)
    with live.socket("/ws/me", ann) as socket:
        assert hear(socket)["calls"][0]["id"].endswith(".1")
        play_round(clock, path, (ann, "dealt"))
        while not (heard := hear(socket)["calls"]):
            pass
        assert heard[0]["starts_at"] == host.get(path)["next_round_at"]


def test_an_async_round_calls_only_while_the_clock_runs(clock, host, ann):
    path = organise(host, ann, mode="async")
    host.post(f"{path}/start")
    assert calls(ann) == []
    ann.post(f"{path}/play")
    assert calls(ann) == [(None, "Your clock is running in round 1 of “Cup”.")]


def test_a_seats_socket_gives_each_entrant_their_own_cards_at_the_start(
    live, clock, host, ann, bob
):
    path = organise(host, ann, bob)
    host.post(f"{path}/start")
    with ExitStack() as stack:
        seats = [stack.enter_context(live.socket(f"/ws{path}/seat", p)) for p in (ann, bob, host)]
        assert [hear(seat)["game"] for seat in seats] == [None] * 3
        clock.shift(3)  # no sweep runs, and nobody asks
        games = [hear(seat)["game"] for seat in seats]
    assert games == [ann.post(f"{path}/play"), bob.post(f"{path}/play"), None]
