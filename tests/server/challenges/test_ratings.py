import pytest
from openskill.models import PlackettLuce

from server.accounts.services import accounts
from server.challenges.models import Rating
from server.challenges.tasks import advance_challenges
from server.games.models import Game
from server.games.services import results
from tests.server.challenges.scenes import (
    begin,
    column,
    make,
    outplay,
    pair,
    path_of,
    resign,
    stock,
    turn_a_card,
)
from tests.support.api import Caller
from tests.support.games import win


def ladder(caller, query=""):
    entries = caller.get(f"/ladder/1{query}")["entries"]
    return [
        (e["rank"], e["player"], e["rating"], e["wins"], e["draws"], e["losses"]) for e in entries
    ]


def record(caller, player="ann", rival="bob"):
    found = caller.get(f"/players/{player}/versus/{rival}")
    return found["wins"], found["draws"], found["losses"]


AFTER_ONE = [(1, "ann", 1579, 1, 0, 0), (2, "bob", 1421, 0, 0, 1)]


def test_a_paired_race_is_rated_once_as_openskill_rates_it(clock, ann, bob):
    path = pair(ann, bob)
    mine, _ = outplay(clock, path, ann, bob)
    resign(ann, mine)
    clock.shift(3600)
    advance_challenges()
    assert column(ann.get(path), "rating") == [
        {"before": 1500, "after": 1579},
        {"before": 1500, "after": 1421},
    ]
    assert ladder(ann) == AFTER_ONE
    outplay(clock, pair(ann, bob), bob, ann)
    model = PlackettLuce()
    teams = model.rate(model.rate([[model.rating()], [model.rating()]]), ranks=[2, 1])
    stored = Rating.objects.get(player=ann.player)
    assert (stored.mu, stored.sigma) == pytest.approx((teams[0][0].mu, teams[0][0].sigma))
    (own,) = bob.get("/players/ann/ratings")["entries"]
    assert (own["suits"], own["rank"], own["provisional"]) == (1, 2, True)
    assert ann.get("/ladder/2")["count"] == 0


def test_links_rematches_and_guests_are_unrated(clock, ann, bob):
    path = make(ann)
    outplay(clock, path, ann, bob)
    guest = Caller().as_guest()
    path = pair(ann, guest)
    guest.register("dan")
    outplay(clock, path, ann, guest)
    stock()
    outplay(clock, path_of(ann.post(f"{path}/rematch", 201)), ann, guest)
    assert not Rating.objects.exists()


def test_a_tie_is_a_draw_but_a_race_with_no_move_does_not_count(clock, ann, bob):
    for play in (lambda caller, game: game, turn_a_card):
        games = begin(clock, pair(ann, bob), ann, bob)
        for caller, game in zip((ann, bob), games, strict=True):
            resign(caller, play(caller, game))
    assert sorted(ladder(ann)) == [(1, "ann", 1500, 0, 1, 0), (1, "bob", 1500, 0, 1, 0)]
    assert record(ann) == (0, 1, 0)


def test_a_held_win_is_named_the_winner_but_rated_only_once_approved(clock, settings, ann, bob):
    settings.MIN_MS_PER_MOVE = 150
    path = pair(ann, bob)
    mine, theirs = begin(clock, path, ann, bob)
    win(ann, mine)
    resign(bob, theirs)
    end = bob.get(path)
    assert (end["winner"], column(end, "held")) == ("ann", [True, False])
    assert (ladder(bob), record(bob)) == ([], (0, 0, 0))
    for _ in range(2):
        results.approve(Game.objects.get(id=mine["id"]))
        assert (ladder(bob), record(bob)) == (AFTER_ONE, (1, 0, 0))


def test_voiding_takes_the_race_back_and_restoring_applies_it_again(clock, ann, bob):
    path = pair(ann, bob)
    game = Game.objects.get(id=outplay(clock, path, ann, bob)[0]["id"])
    results.set_voided(game, True)
    end = bob.get(path)
    assert (end["winner"], column(end, "player"), column(end, "rating")) == (None, ["bob"], [None])
    assert end["struck"] == [{"player": "ann", "player_id": ann.id}]
    assert (ladder(bob), record(bob)) == ([], (0, 0, 0))
    assert {rating.points for rating in Rating.objects.all()} == {1500}
    bob.get(f"{path}/ghost/ann", 404)
    results.set_voided(game, False)
    assert (ladder(bob), bob.get(path)["winner"]) == (AFTER_ONE, "ann")


def test_the_ladder_is_paged_by_league_with_shared_ranks(clock, ann, bob, cat):
    dan, first, second = Caller().register("dan"), *(Caller().register(bot=True) for _ in "12")
    for winner, loser in ((ann, bob), (cat, dan), (first, second)):
        outplay(clock, pair(winner, loser), winner, loser)
    assert [row[0] for row in ladder(ann)] == [1, 1, 3, 3]
    assert [row[0] for row in ladder(ann, "?offset=1&limit=2")] == [1, 3]
    assert [row[1] for row in ladder(ann, "?league=bots")] == [first.name, second.name]
    page = dan.get("/ladder/1?limit=1")
    assert (page["count"], page["me"]["rank"], "offset=1" in page["next"]) == (4, 3, True)
    accounts.set_banned(cat.player, True)
    assert [row[:2] for row in ladder(ann)] == [(1, "ann"), (2, "bob")]


def test_head_to_head_counts_who_finished_ahead_in_any_challenge(clock, ann, bob, cat, visitor):
    outplay(clock, make(ann, suits=2), bob, ann)
    outplay(clock, make(ann), ann, cat)
    games = begin(clock, make(ann, seats=3), ann, bob, cat)
    assert record(visitor) == (0, 0, 1)
    resign(ann, turn_a_card(ann, games[0]))
    resign(bob, games[1])
    win(cat, games[2])
    assert (record(visitor), record(visitor, "bob", "cat")) == ((1, 0, 1), (0, 0, 1))
    by_suits = visitor.get("/players/ann/versus/bob")["by_suits"]
    assert [(t["suits"], t["wins"], t["losses"]) for t in by_suits] == [
        (1, 1, 0),
        (2, 0, 1),
        (4, 0, 0),
    ]
    visitor.get("/players/ann/versus/ann", 404)
    visitor.get("/players/ann/versus/nobody", 404)
