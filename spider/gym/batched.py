"""Many games as one environment, played by the compiled kernel."""

from collections.abc import Sequence
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from spider.cards import DECK_SIZE, RUNS_TO_WIN
from spider.errors import BadInput
from spider.files import format_position
from spider.gym import encoding, episodes, kernel
from spider.gym.encoding import ACTIONS, CODES, Observation
from spider.shuffle import shuffled

MOST_GAMES: Final = 65_536

Flags = NDArray[np.bool_]
Info = dict[str, Any]


class SpiderVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """It answers exactly as Gymnasium's `SyncVectorEnv` would with single environments in it.

    `numbers` holds each game's open deal. With `max_episode_steps` of None or -1, no episode is
    truncated.
    """

    def __init__(
        self,
        num_envs: int = 1,
        suits: int = 1,
        max_episode_steps: int | None = episodes.MAX_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        episodes.check_settings(suits, render_mode)
        if not 1 <= num_envs <= MOST_GAMES:
            raise BadInput(f"num_envs must be from 1 to {MOST_GAMES:,}")
        if max_episode_steps is not None and max_episode_steps < 1 and max_episode_steps != -1:
            raise BadInput("max_episode_steps must be at least 1, or -1 for no limit")
        self.num_envs, self.suits, self.render_mode = num_envs, suits, render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = episodes.METADATA | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = encoding.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.numbers = np.zeros(num_envs, np.int64)
        self._step_limit = np.inf if max_episode_steps in (None, -1) else max_episode_steps
        self._tables = np.zeros(num_envs, kernel.TABLE)
        self._steps = np.zeros(num_envs, np.int64)
        self._is_over = np.zeros(num_envs, np.bool_)
        self._randoms: dict[int, np.random.Generator] = {}

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Game `i` gets the seed `seed + i`, or its own from a list.

        The options are `number`, a deal for every game, and `reset_mask`, the games to reset.
        """
        options = dict(options or {})
        chosen = self._chosen(options.pop("reset_mask", None))
        number = episodes.asked_number(options)
        seeds = self._seeds(seed)
        games = np.flatnonzero(chosen)
        self._randoms |= {
            game: np.random.default_rng(seeds[game])
            for game in games.tolist()
            if seeds[game] is not None or game not in self._randoms
        }
        super().reset(seed=seed if isinstance(seed, int) else None)
        self._begin(games, number)
        observations, info, _ = self._observe()
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        """Raises `BadInput`, and changes no game, if any action is outside the space."""
        actions = self._checked(actions)
        self._check_begun()
        resting = self._is_over.copy()
        if self.autoreset_mode is AutoresetMode.DISABLED and resting.any():
            raise gymnasium.error.ResetNeeded("an episode has ended; reset it with a reset_mask")
        rewards = np.zeros(self.num_envs)
        kernel.play(self._tables, actions, resting, rewards)
        self._steps += 1
        self._begin(np.flatnonzero(resting))
        observations, info, terminated = self._observe()
        truncated = self._steps >= self._step_limit
        self._is_over = terminated | truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._is_over.any():
            final = _as_final(observations, info, self._is_over)
            self._begin(np.flatnonzero(self._is_over))
            observations, info, _ = self._observe()
            info |= final
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Which actions are legal now, with a row for each game."""
        self._check_begun()
        masks: Flags = self._observe()[1]["action_mask"].astype(np.bool_)
        return masks

    def render(self) -> Any:
        if not self.render_mode:
            return None
        self._check_begun()
        observations = self._observe()[0]
        return tuple(
            format_position(encoding.view_of(_of_game(observations, game), self.suits))
            for game in range(self.num_envs)
        )

    def _begin(self, games: NDArray[np.intp], number: int | None = None) -> None:
        if not len(games):
            return
        numbers = [number or episodes.drawn_number(self._randoms[game]) for game in games.tolist()]
        decks = np.empty((len(games), DECK_SIZE), np.int8)
        for row, drawn in enumerate(numbers):
            decks[row] = [CODES[card] for card in shuffled(self.suits, drawn)]
        kernel.lay_out(self._tables, games, decks)
        self.numbers[games], self._steps[games], self._is_over[games] = numbers, 0, False

    def _observe(self) -> tuple[Observation, Info, Flags]:
        """New arrays each time, since a learner keeps them. The flags mark games with no move."""
        games, tables = self.num_envs, self._tables
        cards = np.zeros((games, *encoding.PARTS["cards"][0]), np.int8)
        masks = np.zeros((games, ACTIONS), np.int8)
        ended = np.empty(games, np.bool_)
        kernel.observe(tables, cards, masks, ended)
        observations = {
            "cards": cards,
            "down": tables["down"].copy(),
            "deals": tables["deals"].reshape(games, 1).copy(),
            "runs": tables["runs"].copy(),
        }
        info = {"action_mask": masks, "won": observations["runs"].sum(axis=1) == RUNS_TO_WIN}
        return observations, _present(info, np.ones(games, np.bool_)), ended

    def _check_begun(self) -> None:
        if len(self._randoms) < self.num_envs:
            raise gymnasium.error.ResetNeeded("reset every game first")

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        fits = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not fits or given.min() < 0 or given.max() >= ACTIONS:
            raise BadInput(f"the actions are {self.num_envs} whole numbers from 0 to {ACTIONS - 1}")
        return given.astype(np.int64)

    def _chosen(self, reset_mask: ArrayLike | None) -> Flags:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        self._check_begun()
        chosen = np.asarray(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise BadInput(f"reset_mask is an array of {self.num_envs} booleans")
        return chosen

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise BadInput(f"a list of seeds has one for each of the {self.num_envs} games")
        return seed


def _of_game(observations: Observation, game: int) -> Observation:
    return {name: part[game].copy() for name, part in observations.items()}


def _present(info: Info, games: Flags) -> Info:
    """Gymnasium pairs each key with a `_key`, which marks the games that have it."""
    return info | {f"_{key}": games.copy() for key in info}


def _as_final(observations: Observation, info: Info, over: Flags) -> Info:
    """What the ended episodes last showed, for the step that also resets them."""
    last = np.full(len(over), None, object)
    for game in np.flatnonzero(over).tolist():
        last[game] = _of_game(observations, game)
    last_info = {"action_mask": info["action_mask"] * over[:, None], "won": info["won"] & over}
    return _present({"final_obs": last, "final_info": _present(last_info, over)}, over)
