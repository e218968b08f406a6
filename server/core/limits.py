"""How much one request, game or caller may ask of the server."""

from typing import Final, NamedTuple

from spider.words import Sentence, say

MAX_BODY_BYTES: Final = 256 * 1024
#: Up to this size a body or frame is light work. It holds about 50 moves.
SHORT_BODY_BYTES: Final = 512
MAX_HEAD_BYTES: Final = 64 * 1024
#: For a request's head to arrive, then for its body, and for each piece of a download to be read.
PATIENCE_SECONDS: Final = 30
#: Requests that may wait for a thread in one lane, and for how long. A full tournament in one
#: hall fits.
MAX_WAITING_REQUESTS: Final = 64
MAX_WAITING_REQUESTS_AN_ADDRESS: Final = 1_024
MAX_WAIT_SECONDS: Final = 12
#: Sockets open at once on one process. Those that need a login count for the player.
MAX_SOCKETS_A_PLAYER: Final = 100
MAX_SOCKETS_AN_ADDRESS: Final = 1_000
#: A longer list counts towards the moves that a player may have replayed.
SHORT_LIST: Final = 50
MAX_MOVES_IN_LIST: Final = 1_000
#: In a second try at one of the coach's lessons.
MAX_MOVES_IN_ATTEMPT: Final = 200
MAX_MOVES_IN_GAME: Final = 10_000
#: In all of an account's games, each rounded up to a hundred.
MAX_MOVES_AN_ACCOUNT: Final = 10_000_000
MAX_MOVES_A_GUEST: Final = 500_000
#: The latest time that a client may give a move: over 30 years.
MAX_TIME_MS: Final = 10**12
MAX_PAGE: Final = 200
#: Between a player's own changes of name.
RENAME_DAYS: Final = 30
#: That have confirmed one address, as a family may.
MAX_ACCOUNTS_AN_EMAIL: Final = 5
#: For one search; in embedded mode it shares the web server's process.
SEARCH_MEMORY_MB: Final = 128
#: Coach's reports, reviews and outlooks that one player may have queued, and as many pars.
MAX_WAITING_SEARCHES: Final = 3
#: Searches for par that one player's games may cause.
MAX_PARS_AN_HOUR: Final = 120
#: Races in which the computer is playing one player, or waiting to.
MAX_COMPUTER_RACES: Final = 5
#: A guest's latest places in tournaments, and seats in challenges, that a login takes along.
PLACES_PASSED_ON: Final = 20
#: From one sender to one player.
MAX_WAITING_INVITATIONS: Final = 3
MAX_BLOCKS: Final = 1_000
#: By one player about one result, player, club or tournament, within that many days.
MAX_REPEATED_REPORTS: Final = 5
REPEATED_REPORT_DAYS: Final = 30


class Rate(NamedTuple):
    requests: int
    seconds: int
    #: "address", or "player", which falls back to the address for a visitor.
    per: str
    refusal: Sentence

    @property
    def what(self) -> str:
        """What is counted, for the manual."""
        return self.refusal.removeprefix("Too many ").removesuffix(".")


#: Sized for a class of 50 behind one address and for a bot that never waits.
RATES: Final = {
    "signup": Rate(300, 3600, "address", say("Too many sign-ups.")),
    "guests": Rate(600, 3600, "address", say("Too many new guests.")),
    "login": Rate(300, 300, "address", say("Too many logins.")),
    "password": Rate(20, 300, "account and address", say("Too many password attempts.")),
    "mail": Rate(100, 3600, "address", say("Too many requests for email.")),
    "letters": Rate(5, 3600, "recipient and purpose", say("Too many emails to one recipient.")),
    "tokens": Rate(60, 3600, "player", say("Too many new tokens.")),
    "games": Rate(1_200, 60, "player", say("Too many new games.")),
    "winnable": Rate(300, 60, "player", say("Too many new games on winnable deals.")),
    "moves": Rate(30_000, 60, "player", say("Too many move lists.")),
    "replayed": Rate(
        200_000, 60, "player", say("Too many moves in long lists, verifications and copied games.")
    ),
    "hints": Rate(1_200, 60, "player", say("Too many hints and tries at lessons.")),
    "verify": Rate(600, 60, "player", say("Too many verifications.")),
    "solving": Rate(
        120, 3600, "player", say("Too many coach's reports, reviews, outlooks and proofs.")
    ),
    "analysis": Rate(1_200, 3600, "player", say("Too many positions analysed.")),
    "puzzles": Rate(600, 600, "player", say("Too many puzzles and attempts at them.")),
    "challenges": Rate(600, 3600, "player", say("Too many new challenges.")),
    "clubs": Rate(120, 3600, "player", say("Too many new clubs, and joining them.")),
    "rounds": Rate(600, 3600, "player", say("Too many rounds in new tournaments.")),
    "reports": Rate(20, 86_400, "player", say("Too many reports.")),
    "exports": Rate(60, 600, "player", say("Too many exports.")),
    "sockets": Rate(3_000, 60, "player", say("Too many new sockets.")),
}
