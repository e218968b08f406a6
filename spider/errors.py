"""What the engine raises: input that cannot be read, and moves that the rules refuse."""

from collections import Counter

from spider.words import say


class SpiderError(Exception):
    """The base of every error that this package raises on purpose."""


class BadInput(SpiderError, ValueError):
    """A deal, position or file that cannot be read. The message says why."""


class WrongDeck(BadInput):
    """Cards and runs that do not make up the deck."""

    def __init__(self, message: str, suits: int, surplus: Counter[str], missing: Counter[str]):
        super().__init__(message)
        self.suits = suits
        self.surplus = surplus
        self.missing = missing


class IllegalMove(SpiderError):
    """A refused move. `code` is stable and meant for programs; the message is for people.

    The message never names a card, so it is safe to show for a sealed deal.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class BadNotation(IllegalMove):
    """Text that is not a move at all."""

    def __init__(self, code: str = "bad_notation", message: str = "") -> None:
        super().__init__(
            code, message or say("A move looks like 3-7x2 (columns 0-9), D to deal or U to undo.")
        )
