"""What the client raises."""

from collections.abc import Mapping
from typing import Any

from spider.errors import SpiderError


class ClientError(SpiderError):
    """Anything that kept a call from giving its answer."""


class Unreachable(ClientError):
    """No answer came. A request that was not safe to repeat may or may not have taken effect."""


class BadAnswer(ClientError):
    """An answer that does not have the API's shape."""


class ApiError(ClientError):
    """The server said no. `code` is stable; `body` is the whole answer, with any `game`."""

    def __init__(self, status: int, body: Mapping[str, Any], retry_after: float | None) -> None:
        self.status = status
        self.body = body
        self.code = str(body["error"].get("code"))
        self.message = str(body["error"].get("message"))
        #: Which move of a list was refused, from 0.
        self.index: int | None = body["error"].get("index")
        #: Seconds until a 429 or 503 is worth asking again.
        self.retry_after = retry_after
        super().__init__(f"the server answered {status} {self.code}: {self.message}")
