"""Spider as a Gymnasium environment. Importing this registers `SpiderArena/Spider-v0`."""

from typing import Final

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "spider.gym needs Gymnasium: install spider-arena[gym]", name=error.name
    ) from error

from spider.gym.encoding import ACTIONS, DEAL_ACTION, action_of, move_of, view_of
from spider.gym.episodes import MAX_STEPS

ID: Final = "SpiderArena/Spider-v0"

# The entry points are names, so that only the batched form loads the compiler.
gymnasium.register(
    ID,
    entry_point="spider.gym.single:SpiderEnv",
    vector_entry_point="spider.gym.batched:SpiderVectorEnv",
    max_episode_steps=MAX_STEPS,
)

__all__ = ["ACTIONS", "DEAL_ACTION", "ID", "MAX_STEPS", "action_of", "move_of", "view_of"]
