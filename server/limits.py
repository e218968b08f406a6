"""How much one request, game or caller may ask of the server."""

from typing import Final, NamedTuple

MAX_BODY_BYTES: Final = 256 * 1024
MAX_MOVES_IN_LIST: Final = 1_000
MAX_MOVES_IN_GAME: Final = 10_000
MAX_PAGE: Final = 200
#: For one search; in embedded mode it shares the web server's process.
SEARCH_MEMORY_MB: Final = 128
#: Reviews and outlooks that one player may have in the queue, so that nobody fills it.
MAX_WAITING_SEARCHES: Final = 3


class Rate(NamedTuple):
    requests: int
    seconds: int
    #: "address", or "player", which falls back to the address for a visitor.
    per: str
    what: str


#: Sized for a class of 50 behind one address and for a bot that never waits.
RATES: Final = {
    "signup": Rate(300, 3600, "address", "sign-ups"),
    "guests": Rate(600, 3600, "address", "new guests"),
    "login": Rate(300, 300, "address", "logins"),
    "password": Rate(20, 300, "account and address", "password attempts"),
    "tokens": Rate(60, 3600, "player", "new tokens"),
    "games": Rate(1_200, 60, "player", "new games"),
    "moves": Rate(30_000, 60, "player", "move lists"),
    "hints": Rate(1_200, 60, "player", "hints"),
    "verify": Rate(600, 60, "player", "verifications"),
    "solving": Rate(120, 3600, "player", "reviews, outlooks and proofs"),
    "challenges": Rate(600, 3600, "player", "new challenges"),
    "exports": Rate(60, 600, "player", "exports"),
    "sockets": Rate(3_000, 60, "address", "new sockets"),
}
