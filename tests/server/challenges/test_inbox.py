"""A challenge is in an inbox once, as it stands, and calls a player who is needed."""

from tests.server.challenges.scenes import begin, make, news, path_of, resign, stock
from tests.server.tournaments.scenes import calls
from tests.support.games import publish_daily, win


def lists(caller):
    inbox = caller.get("/me/inbox")
    return [kind for kind in ("invitations", "lobbies", "your_turn", "results") if inbox[kind]]


def test_a_race_calls_each_player_from_the_invitation_until_it_is_decided(clock, ann, bob):
    path = make(ann, opponent="bob")
    assert (calls(ann), calls(bob)) == ([], [(None, "ann challenges you.")])
    bob.post(f"{path}/join")
    assert (lists(ann), calls(ann)) == (
        ["lobbies"],
        [(None, "Your race with bob is waiting for you.")],
    )
    anns, _ = begin(clock, path, ann, bob)
    assert calls(bob) == [("Your race is about to begin.", "Your clock is running against ann.")]
    clock.shift(60)
    bob.post(f"{path}/play")
    win(ann, anns)
    assert (lists(bob), news(bob), calls(bob)) == (["results"], ["ann won."], [])
    bob.post(f"{path}/seen", 204)
    assert lists(bob) == []


def test_a_challenger_hears_that_their_friend_accepted_and_then_walked_out(clock, ann, bob):
    for seats, status in ((2, "finished"), (3, "open")):
        path = make(ann, "async", opponent="bob", seats=seats)
        resign(ann, ann.post(f"{path}/play"))
        bob.post(f"{path}/join")
        assert news(ann) == ["bob accepted your challenge."]
        ann.post(f"{path}/seen", 204)
        assert bob.post(f"{path}/leave")["status"] == status
        assert news(ann) == ["bob declined."]
        ann.post(f"{path}/seen", 204)


def test_a_named_rival_who_leaves_during_the_countdown_calls_the_race_off(clock, ann, bob):
    path = make(ann, opponent="bob")
    for player in (ann, bob):
        player.post(f"{path}/play", 202)
    assert bob.post(f"{path}/leave")["status"] == "cancelled"
    assert (news(ann), calls(ann)) == (["bob declined."], [])


def test_a_rematch_names_whoever_asked_even_once_the_host_has_joined(clock, ann, bob, cat):
    path = make(ann, seats=3)
    for player, game in zip((ann, bob, cat), begin(clock, path, ann, bob, cat), strict=True):
        resign(player, game)
    stock()
    ann.post(f"{path_of(bob.post(f'{path}/rematch', 201))}/join")
    assert news(cat, "invitations") == ["bob asks for a rematch."]


def test_a_daily_calls_while_its_clock_runs(clock, ann, bob):
    publish_daily(1)
    game = ann.post("/daily/today/1/play", 201)
    assert (calls(ann), calls(bob)) == ([(None, "Your clock is running in the daily.")], [])
    resign(ann, game)
    assert calls(ann) == []


def test_walking_out_of_an_async_rematch_is_declining_it(clock, ann, bob):
    path = make(ann, "async")
    for player in (ann, bob):
        resign(player, player.post(f"{path}/play"))
    ann.post(f"{path}/seen", 204)
    stock()
    again = path_of(ann.post(f"{path}/rematch", 201))
    resign(ann, ann.post(f"{again}/play"))
    bob.post(f"{again}/join")
    bob.post(f"{again}/leave")
    assert news(ann) == ["bob declined."]
