"""The bot kit: write one function, from a view to moves, and play it anywhere.

This much works offline; `spider.bots.online` plays on a server.
"""

from spider.bots.arena import play_offline
from spider.bots.program import EngineProgram
from spider.bots.protocol import serve
from spider.bots.turns import Bot, BotError

__all__ = ["Bot", "BotError", "EngineProgram", "play_offline", "serve"]
