"""What an operator can do to a result. Boards follow at once."""

from server.database import writing
from server.games import boards, selectors
from server.games.models import Game
from server.games.signals import result_changed
from server.live.announcing import announce


def approve(game: Game) -> None:
    """List a win that was held for being too fast."""
    _set(game, "held", False)


def set_voided(game: Game, voided: bool) -> None:
    _set(game, "voided", voided)


@writing()
def _set(game: Game, flag: str, value: bool) -> None:
    game = selectors.locked_games().get(id=game.id)
    if getattr(game, flag) != value:
        setattr(game, flag, value)
        game.save(update_fields=[flag])
        boards.relist(game)
        result_changed.send(Game, game=game)
        announce(*boards.topics_of(game))
