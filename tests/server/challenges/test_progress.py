import spider
from tests.server.challenges.scenes import make, path_of, resign
from tests.support.games import winning_line


def timed_game(clock, caller):
    """A second a move, with the first run lifted off, put back and lifted off again. Returns the
    link, and the engine's account of each moment."""
    line = list(winning_line(1, 1))
    engine = spider.Game(spider.deal(1, 1))
    lift = next(index for index, move in enumerate(line) if engine.play(move).lifted)
    line[lift:lift] = [line[lift], "U"]
    game = caller.post("/games", 201, suits=1, number=1)
    engine, moments = spider.Game(spider.deal(1, 1)), []
    for second, move in enumerate(line[: lift + 5]):
        game = caller.move(game, move)
        engine.play(move)
        counts = {"runs": len(engine.position.runs), "face_down": engine.position.face_down}
        moments.append({"time_ms": 1000 * second, "move_count": second + 1, **counts})
        clock.shift(1)
    link = caller.post("/challenges", 201, game=resign(caller, game)["id"])
    return path_of(link), moments, lift


def test_the_ghost_and_the_splits_follow_the_game_through_an_undo(clock, ann, bob, visitor):
    path, moments, lift = timed_game(clock, ann)
    assert visitor.get(f"{path}/ghost/ANN") == {"player": "ann", "moments": moments}
    (split,) = visitor.get(f"{path}/splits")["entries"]
    assert split["runs_ms"][0] == 1000 * (lift + 2)
    assert len(split["runs_ms"]) == moments[-1]["runs"]
    visitor.get(f"{path}/ghost/bob", 404)


def test_a_ghost_starts_from_the_first_position(clock, ann):
    path = make(ann, "async")
    game = ann.post(f"{path}/play")
    clock.shift(2)
    ann.move(game, "D")
    first, dealt = ann.get(f"{path}/ghost/ann")["moments"]
    assert first == {"time_ms": 0, "move_count": 0, "runs": 0, "face_down": 44}
    assert dealt == first | {"time_ms": 2000, "move_count": 1}


def test_each_challenge_has_its_own_qr_code(ann, visitor):
    first, second = (visitor.send("GET", f"{make(ann)}/qr.svg") for _ in range(2))
    assert first["Content-Type"] == "image/svg+xml"
    assert b"<svg" in first.content
    assert first.content != second.content
