"""One game as an environment, played on the plain engine."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from spider.errors import IllegalMove
from spider.files import format_position
from spider.game import Game
from spider.gym import encoding, episodes
from spider.gym.encoding import Observation
from spider.shuffle import deal


class SpiderEnv(gymnasium.Env[Observation, Any]):
    """`number` and `game` are the episode's open deal and its game, hidden cards included."""

    metadata = episodes.METADATA
    number: int
    game: Game

    def __init__(self, suits: int = 1, render_mode: str | None = None) -> None:
        episodes.check_settings(suits, render_mode)
        self.suits = suits
        self.render_mode = render_mode
        self.observation_space = encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(encoding.ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a random open deal, or the one that `options={"number": N}` names."""
        number = episodes.asked_number(options)
        super().reset(seed=seed)
        self.number = number or episodes.drawn_number(self.np_random)
        self.game = Game(deal(self.suits, self.number))
        return encoding.observation_of(self.game.position), self._info()

    def step(
        self, action: int | np.integer
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The episode is terminated when no action is legal, as after a win."""
        try:
            reward = episodes.RUN_REWARD * len(self.game.play(encoding.move_of(action)).lifted)
        except IllegalMove:
            reward = episodes.ILLEGAL_REWARD
        info = self._info()
        terminated = not info["action_mask"].any()
        return encoding.observation_of(self.game.position), reward, terminated, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, under the name that MaskablePPO looks for."""
        if not hasattr(self, "game"):
            raise gymnasium.error.ResetNeeded("reset the game first")
        mask = np.zeros(encoding.ACTIONS, np.bool_)
        mask[[encoding.action_of(move) for move in self.game.legal_moves()]] = True
        return mask

    def render(self) -> Any:
        return format_position(self.game.view()) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "won": self.game.won}
