"""The built-in player."""

from spider.errors import BadInput
from spider.game import Game
from spider.notation import Move
from spider.player.planner import Planner
from spider.player.styles import STRENGTHS, STYLES, Style
from spider.position import Position
from spider.shuffle import deal


class Player:
    """Plays from views alone and never undoes.

    It remembers nothing: its choice depends only on its strength, its seed and the view. Use a
    Player from one thread at a time; separate Players run side by side.
    """

    def __init__(self, strength: str | Style = "expert", seed: int = 0) -> None:
        """`strength` is one of `STRENGTHS`, or a style of your own."""
        style = strength if isinstance(strength, Style) else STYLES.get(strength)
        if style is None:
            raise BadInput(f"strength must be one of {', '.join(STRENGTHS)}")
        self._planner = Planner(style, seed)

    def choose(self, view: Position) -> list[Move]:
        """The next line, or an empty list to resign.

        A line's last move, and no other, turns a card up, deals or wins. None of those can be
        taken back, so the player never goes in circles.
        """
        return self._planner.line(view)


def play_out(position: Position, player: Player | None = None) -> Game:
    """Play a fully known position until the player wins or resigns, showing it views only."""
    if not position.fully_known:
        raise BadInput("a position must have every card known to be played out")
    player = player or Player()
    game = Game(position)
    while line := player.choose(game.view()):
        game.play_all(line)
    return game


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no later call waits for that."""
    view = deal(1, 1).view()
    Planner(STYLES["beginner"]).line(view, [view])
