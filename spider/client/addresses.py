"""Server addresses, and the links to contests that people pass around."""

import re
from dataclasses import dataclass
from typing import Final, NamedTuple
from urllib.parse import urlsplit

import httpx

from spider.errors import BadInput

API_ROOT: Final = "/api/v1"
_CONTEST_PATH = re.compile(
    rf"(?P<root>.*?)(?:{API_ROOT})?/(?:challenges/(?P<challenge>[\w-]+)"
    r"|tournaments/(?P<tournament>[\w-]+)"
    r"|daily/(?P<day>today|yesterday|[0-9]{4}-[0-9]{2}-[0-9]{2})/(?P<suits>[124]))(?:/[a-z]+)?/?"
)


class ChallengeLink(NamedTuple):
    server: str
    id: str


@dataclass(frozen=True)
class TournamentLink:
    """Not a tuple, which would equal a `ChallengeLink`."""

    server: str
    id: str


class DailyLink(NamedTuple):
    server: str
    day: str
    suits: int


def server_address(url: str) -> str:
    """A server's address with no `/api/v1` or final slash. Raises `BadInput`."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.port != 0 and httpx.URL(url).host
    except (ValueError, httpx.InvalidURL):
        valid = False
    if not valid:
        raise BadInput(f"{url!r} is not a server's address, such as http://127.0.0.1:8000")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix(API_ROOT)}"


def contest_link(url: str) -> ChallengeLink | DailyLink | TournamentLink:
    """What the URL of a contest's page or API route names. Raises `BadInput`."""
    match = _CONTEST_PATH.fullmatch(server_address(url))
    if match is None:
        raise BadInput(
            f"{url!r} is not a link to a contest; it should end in /challenges/ID, "
            "/tournaments/ID or /daily/DATE/SUITS"
        )
    if match["challenge"]:
        return ChallengeLink(match["root"], match["challenge"])
    if match["tournament"]:
        return TournamentLink(match["root"], match["tournament"])
    return DailyLink(match["root"], match["day"], int(match["suits"]))
