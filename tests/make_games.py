"""Writes tests/games.json, which the Python and the JavaScript rules must both replay.

Run `python -m tests.make_games` after a change to the rules, and read the difference.
"""

import hashlib
import json
import random
from pathlib import Path

import spider
from spider.cards import RANKS, SUIT_COUNTS
from spider.solver import solve

GAMES_FILE = Path(__file__).with_name("games.json")
NOT_MOVES = ["", "3", "3-7x0", "3-7x14", "10-2", "3-7x2 ", "DD", "3-7x02", "٣-7", "3-7\n"]


def fingerprint(position):
    """A checksum of every card's place, so that each move is checked in a few bytes."""
    piles = [*position.columns, position.down, position.stock, position.runs]
    text = "/".join(",".join(map(str, pile)) for pile in piles)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def outcome(game, text):
    """Plays `text`. The result is the code of its refusal, or all that the move did."""
    try:
        step = game.play(text)
    except spider.IllegalMove as error:
        return error.code
    finish = spider.finishing_moves(game.position)
    return [
        str(step.move),
        list(step.lifted),
        list(step.turned),
        game.score,
        fingerprint(game.position),
        finish and " ".join(map(str, finish)),
    ]


def wild_move(rng):
    """Mostly refused, for any of the reasons."""
    shift = f"{rng.randrange(10)}-{rng.randrange(10)}"
    return rng.choice([shift, shift, f"{shift}x{rng.randint(1, 3)}", "d", rng.choice(NOT_MOVES)])


def detours(start, line, rng):
    """A winning line, strewn with wild moves and undos that lead back to it."""
    game = spider.Game(start)

    def tried(text):
        return not isinstance(outcome(game, text), str)

    yield "U"
    for move in line:
        if rng.random() < 0.5:
            yield (wild := wild_move(rng))
            if tried(wild):
                tried("u")
                yield "u"
        step = game.play(move)
        yield str(move).upper() if rng.random() < 0.1 else str(move)
        if not game.won and (step.lifted or rng.random() < 0.1):
            yield from ("U", str(move))
    yield from ("U", "D", "0-1")


def deal_that_lifts():
    """A deal that finishes two runs at once, one turning a card up and one emptying its column."""
    run = [rank + "S" for rank in reversed(RANKS)]
    rest = run * 3
    columns = [[rest[0], *run[:12]], run[:12], *([card] for card in rest[1:8]), rest[8:21]]
    stock = ["AS", "AS", *rest[21:]]
    down = [1, *[0] * 8, 12]
    return spider.read_position({"suits": 1, "columns": columns, "down": down, "stock": stock})


def record(name, start, moves):
    game = spider.Game(start)
    played = [[text, outcome(game, text)] for text in moves]
    return {"name": name, "start": start.to_json(), "moves": played, "end": game.position.to_json()}


def main():
    rng = random.Random(1)
    games = [record("a deal lifts two runs", deal_that_lifts(), ["D", "D", "U", "D", "2-1", "D"])]
    for suits in SUIT_COUNTS:
        start = spider.deal(suits, 1)
        moves = detours(start, solve(start).moves, rng)
        games.append(record(f"{suits}-suit deal 1, won with detours", start, moves))
    text = json.dumps(games, separators=(",", ":"))
    GAMES_FILE.write_text(text.replace(',["', ',\n["').replace(',{"name"', ',\n{"name"') + "\n")


if __name__ == "__main__":
    main()
