"""The routes of challenges and pairing, a method each."""

from collections.abc import Generator, Iterator
from http import HTTPStatus
from typing import Literal
from urllib.parse import urlencode

from spider.client import records
from spider.client.connection import Connection, given, path_of
from spider.client.inbox import Inbox
from spider.client.records import Challenge, Game


class ChallengeCalls(Connection):
    def challenge_signs(self, id: str) -> Iterator[records.FindingPage]:
        """The results of a finished challenge that were held, and why."""
        return self._pages(records.FindingPage, path_of("challenges", id, "signs"), "")

    def new_challenge(
        self,
        mode: Literal["race", "async"] | None = None,
        suits: int | None = None,
        *,
        number: int | None = None,
        game: str | None = None,
        opponent: str | None = None,
        seats: int | None = None,
        undo: bool | None = None,
        time_limit: int | None = None,
        listed: bool | None = None,
    ) -> Challenge:
        """Give `mode` and `suits`, or an ended `game` of yours. The rest take their defaults."""
        deal = given(mode=mode, suits=suits, number=number, game=game)
        terms = given(
            opponent=opponent, seats=seats, undo=undo, time_limit=time_limit, listed=listed
        )
        return Challenge.from_json(self.request("POST", "/challenges", deal | terms))

    def challenge(self, id: str) -> Challenge:
        return Challenge.from_json(self.request("GET", path_of("challenges", id)))

    def my_challenges(
        self, *, invited: bool = False, status: str | None = None
    ) -> Iterator[Challenge]:
        """With `invited`, only the invitations that are not yet answered."""
        query = urlencode(given(invited="true" if invited else None, status=status))
        for page in self._pages(records.ChallengePage, "/me/challenges", query):
            yield from page.entries

    def inbox(self) -> Inbox:
        return Inbox.from_json(self.request("GET", "/me/inbox"))

    def join(self, id: str) -> Challenge:
        """Take a seat. This also accepts an invitation."""
        return Challenge.from_json(self._ensure(path_of("challenges", id, "join")).body)

    def leave(self, id: str) -> Challenge:
        return Challenge.from_json(self._ensure(path_of("challenges", id, "leave")).body)

    def decline(self, id: str) -> Challenge:
        return Challenge.from_json(self._ensure(path_of("challenges", id, "decline")).body)

    def play_challenge(self, id: str) -> Game | Challenge:
        """The player's one game or, while a race has not begun, the challenge. Ready for 30 s."""
        status, body = self._ensure(path_of("challenges", id, "play"))
        return Challenge.from_json(body) if status == HTTPStatus.ACCEPTED else Game.from_json(body)

    def rematch(self, id: str) -> Challenge:
        """Make the rematch of a decided or finished challenge, or join it."""
        return Challenge.from_json(self._ensure(path_of("challenges", id, "rematch")).body)

    # The host's

    def start(self, id: str) -> Challenge:
        """Begin a race with those who are here."""
        return Challenge.from_json(self._ensure(path_of("challenges", id, "start")).body)

    def set_seats(self, id: str, seats: int) -> Challenge:
        reply = self._ensure(path_of("challenges", id, "seats"), {"seats": seats})
        return Challenge.from_json(reply.body)

    def remove_player(self, id: str, username: str) -> Challenge:
        reply = self._ensure(path_of("challenges", id, "remove"), {"player": username})
        return Challenge.from_json(reply.body)

    def close_link(self, id: str) -> Challenge:
        """Let nobody else into an async challenge."""
        return Challenge.from_json(self._ensure(path_of("challenges", id, "close")).body)

    # Pairing

    def queues(self) -> list[records.Queue]:
        """How many are waiting for a rival, at each suit count."""
        return records.Queues.from_json(self.request("GET", "/pairing")).entries

    def pair(
        self, suits: int, *, mode: Literal["race", "async"] = "race", fresh: bool = False
    ) -> Challenge | None:
        """The challenge that pairing found, or None: then ask again in a second or two.

        `async` always gives one. `fresh` resigns from the race that was last given.
        """
        status, body = self._ensure("/pairing", {"suits": suits, "mode": mode, "fresh": fresh})
        return None if status == HTTPStatus.ACCEPTED else Challenge.from_json(body)

    def stop_pairing(self) -> None:
        self._transport.request("DELETE", "/pairing", repeatable=True)

    # Event streams

    def watch_challenge(self, id: str) -> Generator[Challenge, None, None]:
        for message in self._events_of("challenge", path_of("ws", "challenges", id)):
            yield Challenge.from_json(message.get("challenge"))

    def watch_inbox(self) -> Generator[Inbox, None, None]:
        for message in self._events_of("inbox", "/ws/me"):
            yield Inbox.from_json(message)
