"""What all of the client's calls are made with."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from typing import Any, Protocol, Self, TypeVar
from urllib.parse import quote, urlsplit

from spider.client.errors import BadAnswer
from spider.client.events import messages
from spider.client.transport import Reply, Transport


class Paged(Protocol):
    @property
    def next(self) -> str | None: ...

    @classmethod
    def from_json(cls, data: object) -> Self: ...


Page = TypeVar("Page", bound=Paged)


class Connection:
    def __init__(
        self, url: str, token: str | None = None, *, timeout: float = 30, patience: float = 120
    ) -> None:
        self._transport = Transport(url, token, timeout, patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    @property
    def url(self) -> str:
        return self._transport.url

    @property
    def token(self) -> str | None:
        return self._transport.token

    def request(self, method: str, path: str, body: Mapping[str, object] | None = None) -> Any:
        """The JSON of any route under `/api/v1`. Only a GET is taken as safe to repeat."""
        return self._transport.request(method, path, body, repeatable=method == "GET").body

    def events(self, path: str) -> Generator[dict[str, Any], None, None]:
        """The JSON messages of any socket, by its path."""
        return messages(self._transport, path)

    def _events_of(self, kind: str, path: str) -> Iterator[dict[str, Any]]:
        with closing(self.events(path)) as events:
            yield from (message for message in events if message.get("type") == kind)

    def _ensure(self, path: str, body: Mapping[str, object] | None = None) -> Reply:
        """A POST that has the same effect however often it arrives."""
        return self._transport.request("POST", path, body, repeatable=True)

    def _pages(self, kind: type[Page], path: str, query: str) -> Iterator[Page]:
        """Only the query of `next` is used, so the token never follows a link to another host."""
        asked = set()
        while query not in asked:
            asked.add(query)
            page = kind.from_json(self.request("GET", f"{path}?{query}"))
            yield page
            if page.next is None:
                return
            query = urlsplit(page.next).query
        raise BadAnswer(f"the pages of {path} go round in a circle")


def path_of(*parts: object) -> str:
    return "".join("/" + quote(str(part), safe="").replace(".", "%2E") for part in parts)


def given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
