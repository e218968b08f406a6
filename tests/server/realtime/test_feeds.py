import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.layers import get_channel_layer

from server.core.callers import Caller
from server.core.errors import ApiError
from server.realtime import announcing, reconnecting, watchdog
from server.realtime.feeds import Feed, Subject


class Screen:
    def __init__(self):
        self.shown, self.dismissed = [], False

    def show(self, text):
        self.shown.append(json.loads(text)["n"])

    def dismiss(self):
        self.dismissed = True


class Counter:
    def __init__(self):
        self.n = self.loads = 0
        self.subject = Subject("counter", ("counter",), self.load)

    def load(self):
        self.loads += 1
        if self.n < 0:
            raise ApiError("not_found")
        return {"n": self.n}

    def add(self, times):
        for _ in range(times):
            self.n += 1
            get_channel_layer().group_send_now("counter", {"type": "changed"})


async def until(probe):
    async with asyncio.timeout(30):
        while not probe():
            await asyncio.sleep(0.01)


@pytest.fixture
def watch(db):
    """Runs a scenario on a counter with that many screens, in a thread with a loop of its own."""

    def run(screens, scenario):
        async def main():
            channels = set(get_channel_layer()._channels)
            counter, watchers = Counter(), [Screen() for _ in range(screens)]
            joined = [Feed.join(counter.subject, screen, Caller(""), "en") for screen in watchers]
            try:
                await until(lambda: all(screen.shown for screen in watchers))
                await scenario(counter, watchers)
            finally:
                for feed, screen in zip(joined, watchers, strict=True):
                    feed.leave(screen)
            await until(lambda: set(get_channel_layer()._channels) <= channels)

        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, main()).result()

    return run


def test_a_burst_from_another_thread_is_read_a_few_times_for_all_watchers(watch):
    async def scenario(counter, screens):
        threading.Thread(target=counter.add, args=[500]).start()
        await until(lambda: all(screen.shown[-1] == 500 for screen in screens))
        assert counter.loads < 50
        assert screens[0].shown == sorted(set(screens[0].shown))

    watch(300, scenario)


@pytest.fixture
def looks(monkeypatch):
    """Grows each time that the watchdog looks, which it does often."""
    made = []
    monkeypatch.setattr(watchdog, "WATCH_SECONDS", 0.01)
    monkeypatch.setattr(watchdog, "DOUBTS", [lambda: made.append(True)])
    return made


def test_an_idle_feed_reads_nothing(watch, looks):
    async def scenario(counter, screens):
        await until(lambda: len(looks) > 20)
        loads = counter.loads
        await until(lambda: len(looks) > 60)
        assert counter.loads == loads

    watch(1, scenario)


def late_clock(monkeypatch):
    watchdog.DOUBTS.append(lambda: True)


def new_connection_to_redis(monkeypatch):
    monkeypatch.setattr(reconnecting, "connections_made", reconnecting.connections_made + 1)


def dead_layer(monkeypatch):
    monkeypatch.setattr(get_channel_layer(), "send", None)


def lost_batch(monkeypatch):
    get_channel_layer().group_send_now(announcing.EVERYTHING, {"type": "changed"})


def command(monkeypatch):
    monkeypatch.setattr(announcing, "has_sockets", False)
    announcing._send(("counter",), None)


@pytest.mark.parametrize(
    "doubt", [late_clock, new_connection_to_redis, dead_layer, lost_batch, command]
)
def test_a_change_that_may_have_been_missed_arrives_once(watch, looks, monkeypatch, doubt):
    async def scenario(counter, screens):
        await until(lambda: len(looks) > 20)
        counter.n = 7
        doubt(monkeypatch)
        await until(lambda: screens[0].shown == [0, 7])

    watch(1, scenario)


def test_watchers_are_dismissed_when_the_subject_is_gone(watch):
    async def scenario(counter, screens):
        counter.n = -2
        counter.add(1)
        await until(lambda: all(screen.dismissed for screen in screens))

    watch(2, scenario)
