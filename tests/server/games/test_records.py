import json

from tests.support.games import win, winning_line


def play(caller, clock, seconds, *, result="won", hint=False):
    game = caller.move(caller.post("/games", 201, suits=1, number=1), "D", "U")
    clock.shift(seconds)
    if hint:
        caller.get(f"/games/{game['id']}/hint")
    return win(caller, game) if result == "won" else caller.post(f"/games/{game['id']}/resign")


def test_records_count_each_game_and_keep_suit_counts_apart(clock, ann):
    play(ann, clock, 50)
    play(ann, clock, 40)
    play(ann, clock, 5, result="resigned")
    play(ann, clock, 1, hint=True)
    ann.post("/games", 201, suits=1)
    ann.move(ann.post("/games", 201, suits=4), "D")
    one, two, four = ann.get("/me/stats")["records"]
    assert one == {
        "suits": 1,
        "games": 4,
        "ended": 4,
        "wins": 3,
        "assisted_wins": 1,
        "best_ms": 40_000,
        "fewest_moves": len(winning_line(1, 1)) + 2,
        "streak": 1,
        "best_streak": 2,
    }
    assert (two["games"], two["best_ms"], four["games"], four["ended"]) == (0, None, 1, 0)


def test_history_is_paged_newest_first_and_filtered(clock, ann, bob):
    ids = [play(ann, clock, 1, result=result)["id"] for result in ("won", "resigned", "won")]
    play(bob, clock, 1)
    first = ann.get("/me/games?limit=2")
    second = ann.get(first["next"].partition("/api/v1")[2])
    assert [game["id"] for game in first["entries"] + second["entries"]] == ids[::-1]
    assert (first["count"], second["next"]) == (3, None)
    assert ann.get("/me/games?status=won")["count"] == 2
    assert ann.get("/me/games?suits=2")["count"] == 0


def test_a_limit_over_the_largest_page_gives_that_page(clock, ann, monkeypatch):
    monkeypatch.setattr("server.api.paging.MAX_PAGE", 1)
    for _ in range(2):
        play(ann, clock, 1, result="resigned")
    page = ann.get(f"/me/games?limit={10**30}")
    assert (len(page["entries"]), page["next"][-8:]) == (1, "offset=1")


def test_games_export_one_a_line(clock, ann):
    play(ann, clock, 3)
    play(ann, clock, 3, result="resigned")
    resigned, won = map(json.loads, ann.send("GET", "/me/games.ndjson").content.splitlines())
    assert (resigned["moves"], resigned["times_ms"]) == (["D", "U"], [0, 0])
    assert won["moves"] == ["D", "U", *winning_line(1, 1)]


def test_a_self_timed_game_left_for_a_later_one_breaks_the_streak_until_it_is_won(clock, ann):
    def streaks():
        one = ann.get("/me/stats")["records"][0]
        return one["streak"], one["best_streak"]

    play(ann, clock, 1)
    clock.shift(1)
    ann.move(ann.post("/games", 201, suits=1, number=1), "D")  # a program may keep many going
    path = f"/games/{ann.post('/games', 201, suits=1, number=1)['id']}/moves"
    left = ann.post(path, after=0, moves=["D", "U"], times_ms=[0, 0])
    assert streaks() == (1, 1)
    clock.shift(1)
    play(ann, clock, 1)
    assert streaks() == (1, 1)
    clock.shift(1)
    win(ann, left)
    assert streaks() == (3, 3)
