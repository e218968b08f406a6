"""Plays bots offline on the same deals, and says how far their results can be trusted."""

import math
import time
from dataclasses import dataclass, field
from statistics import NormalDist, median
from typing import NamedTuple

from spider.bots.turns import Bot, Turns
from spider.game import Game
from spider.position import Position

_Z_95 = NormalDist().inv_cdf(0.975)


def play_offline(bot: Bot, start: Position) -> Game:
    """A whole game, in which the bot sees only views. Raises `BotError`."""
    game, turns = Game(start), Turns(bot)
    while not game.won and (line := turns.next_line(game.view(), game.move_count)):
        game.play_all(line)
    return game


class Result(NamedTuple):
    """One game. `seconds` is time on the clock, not CPU time."""

    won: bool
    move_count: int
    seconds: float


def timed_game(bot: Bot, start: Position) -> Result:
    began = time.perf_counter()
    game = play_offline(bot, start)
    return Result(game.won, game.move_count, time.perf_counter() - began)


@dataclass
class Entrant:
    """A bot and its results so far. It needs no `bot` if its games are played elsewhere."""

    name: str
    bot: Bot = field(default=lambda view: None)
    games: int = 0
    seconds: float = 0
    #: The length of each win, by the game's place in the order of play.
    wins: dict[int, int] = field(default_factory=dict)

    def play(self, start: Position) -> None:
        self.record(timed_game(self.bot, start))

    def record(self, result: Result) -> None:
        self.seconds += result.seconds
        if result.won:
            self.wins[self.games] = result.move_count
        self.games += 1

    @property
    def win_rate(self) -> float:
        return len(self.wins) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(len(self.wins), self.games)

    @property
    def median_moves(self) -> float | None:
        return median(self.wins.values()) if self.wins else None

    def wins_without(self, other: "Entrant") -> int:
        """How many deals this one won and the other lost."""
        return len(self.wins.keys() - other.wins.keys())


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate. It stays honest near 0% and 100%."""
    square = _Z_95**2
    centre = (wins + square / 2) / (games + square)
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (centre - spread if wins else 0.0), (centre + spread if wins < games else 1.0)


def sign_test(only_first: int, only_second: int) -> float:
    """How likely equally strong bots are to split the deals on which they differ this unevenly."""
    split = only_first + only_second
    ways = tail = 1
    for fewer in range(min(only_first, only_second)):
        ways = ways * (split - fewer) // (fewer + 1)
        tail += ways
    return min(1.0, 2 * tail / (1 << split))
