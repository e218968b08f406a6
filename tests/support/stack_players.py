"""Players who keep moving whatever happens to the server, and who check every answer."""

import json
import random
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle

import httpx
from websockets.exceptions import WebSocketException

import spider
from server.realtime.watchdog import WATCH_SECONDS
from tests.support.live import hear, open_socket
from tests.support.service import until

PAUSE_SECONDS = 0.1


class Account:
    """Calls the API through the proxy, or at `url`."""

    def __init__(self, stack, url=None, token=None):
        self._stack, self._url = stack, url or stack.url
        self.http = httpx.Client(
            base_url=f"{self._url}/api/v1", verify=stack.tls, trust_env=False, timeout=60
        )
        self._use(token)

    def _use(self, token):
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http.headers.update(self.headers)

    def as_guest(self):
        self._use(self.post("/guests")["token"])
        return self

    def register(self):
        self.name, self.password = f"p{secrets.token_hex(4)}", secrets.token_hex(8)
        self._use(self.post("/accounts", username=self.name, password=self.password)["token"])
        return self

    def at(self, url):
        """The same account, calling another address."""
        return Account(self._stack, url, self.token)

    def post(self, path, **body):
        response = self.http.post(path, json=body)
        assert response.is_success, f"{response.status_code} {response.text}"
        return response.json()

    def move(self, game, *moves):
        return self.post(f"/games/{game['id']}/moves", after=game["move_count"], moves=moves)

    def socket(self, path, headers=None, **options):
        tls = {"ssl": self._stack.tls} if self._url.startswith("https") else {}
        headers = self.headers | (headers or {})
        return open_socket(self._url, path, headers, open_timeout=60, **tls, **options)


@contextmanager
def holding(stack, lock, *parameters):
    """Stops whoever needs what `lock` takes. Yields a function that waits until someone does."""
    with stack.postgres.connect() as connection, connection.transaction():
        connection.execute(lock, parameters)
        blocked = "SELECT 1 FROM pg_stat_activity WHERE %s::int = ANY(pg_blocking_pids(pid))"
        yield lambda: until(lambda: stack.sql(blocked, connection.info.backend_pid), 240)


def expect_pushes(mover, game, socket):
    """Move until `socket` hears of it sooner than it would have by looking for itself."""

    def delay():
        nonlocal game
        began = time.monotonic()
        game = mover.move(game, "U" if game["move_count"] % 2 else "D")
        hear(socket, lambda message: message["game"]["move_count"] == game["move_count"])
        return time.monotonic() - began

    delay()  # from here on, each move is made just after the socket has looked
    until(lambda: delay() < WATCH_SECONDS / 2)


class Player:
    """Sends a move until it is acknowledged. `game` holds the acknowledged ones."""

    def __init__(self, stack, *, daily, by_socket):
        self._chance = random.Random(random.random())  # its own, since it plays in a thread
        self.account = Account(stack).as_guest()
        path, body = ("/daily/today/2/play", {}) if daily else ("/games", {"suits": 2})
        self.id = self.account.post(path, **body)["id"]
        [(number, secret)] = stack.sql(
            "SELECT number, secret FROM deals_deal d JOIN games_game g ON deal_id = d.id"
            " WHERE g.id = %s",
            self.id,
        )
        self.game = spider.Game(spider.deal(2, number or secret))
        #: Why a move had to be sent again, for each time.
        self.setbacks = []
        self._send = self._over_socket if by_socket else self._over_rest
        self._socket, self._opened = None, ExitStack()

    def play(self, stopping, abandoned):
        with self._opened:
            self._play(stopping, abandoned)

    def _play(self, stopping, abandoned):
        while not stopping.wait(PAUSE_SECONDS):
            undo = [spider.UNDO] if self.game.steps else []
            move = str(self._chance.choice(self.game.legal_moves() + undo))
            while not (answer := self._send({"after": self.game.move_count, "moves": [move]})):
                if abandoned.wait(PAUSE_SECONDS):
                    return
            self.game.play(move)
            assert answer["move_count"] == self.game.move_count
            assert answer["position"] == self.game.view().to_json()

    def _over_rest(self, body):
        try:
            response = self.account.http.post(f"/games/{self.id}/moves", json=body)
        except httpx.TransportError as error:
            return self.setbacks.append(error)
        if response.status_code == 200:
            return response.json()
        assert response.status_code == 503, response.text
        assert response.json()["error"]["code"] == "not_ready"
        assert response.headers["Retry-After"]
        self.setbacks.append(response.text)

    def _over_socket(self, body):
        def settles(message):
            if message["type"] == "error":
                return True
            assert message["game"]["move_count"] >= body["after"], "the socket went back in time"
            return message["game"]["move_count"] > body["after"]

        try:
            if not self._socket:
                opening = self.account.socket(f"/ws/games/{self.id}")
                self._socket = self._opened.enter_context(opening)
            self._socket.send(json.dumps(body))
            message = hear(self._socket, settles, 60)
        except (WebSocketException, ConnectionError) as error:
            self._socket = None
            return self.setbacks.append(error)
        if message["type"] == "game":
            return message["game"]
        assert message["error"]["code"] == "not_ready", message
        self.setbacks.append(message["error"])


class Crowd:
    """Plays for as long as `with` lasts, then compares the database with what was acknowledged."""

    def __init__(self, stack):
        self._stack = stack
        kinds = zip((True, False, False, True), cycle((True, False)))
        self.players = [Player(stack, daily=daily, by_socket=socket) for daily, socket in kinds]
        self._stopping, self._abandoned = threading.Event(), threading.Event()

    def __enter__(self):
        threads = ThreadPoolExecutor(len(self.players))
        self._playing = [
            threads.submit(player.play, self._stopping, self._abandoned) for player in self.players
        ]
        threads.shutdown(wait=False)
        try:
            self.plays_on()
        except BaseException:
            self._abandon()
            raise
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.plays_on()
                self._stopping.set()
                for playing in self._playing:
                    playing.result(120)
                self._check_logs()
        finally:
            self._abandon()

    def plays_on(self, moves=3):
        """Wait until everyone has made a few more moves."""
        self.wait_for_each(lambda player: player.game.move_count, moves)

    def wait_for_each(self, count, more):
        goals = {player: count(player) + more for player in self.players}

        def reached():
            for playing in filter(lambda future: future.done(), self._playing):
                playing.result()
            return all(count(player) >= goal for player, goal in goals.items())

        until(reached, 120)

    @property
    def setbacks(self):
        return [setback for player in self.players for setback in player.setbacks]

    def _abandon(self):
        self._stopping.set()
        self._abandoned.set()

    def _check_logs(self):
        for player in self.players:
            query = 'SELECT text FROM games_storedmove WHERE game_id = %s ORDER BY "index"'
            stored = [text for (text,) in self._stack.sql(query, player.id)]
            assert stored == [str(move) for move in player.game.moves]
