import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.layers import get_channel_layer

from server.core.callers import Caller
from server.core.errors import ApiError
from server.realtime import feeds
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
            counter, watchers = Counter(), [Screen() for _ in range(screens)]
            joined = [Feed.join(counter.subject, screen, Caller("")) for screen in watchers]
            try:
                await until(lambda: all(screen.shown for screen in watchers))
                await scenario(counter, watchers)
            finally:
                for feed, screen in zip(joined, watchers, strict=True):
                    feed.leave(screen)
            await until(lambda: "counter" not in get_channel_layer()._groups)

        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, main()).result()

    return run


def test_a_burst_from_another_thread_is_read_a_few_times_for_all_watchers(watch, monkeypatch):
    monkeypatch.setattr(feeds, "REFRESH_SECONDS", 3600)

    async def scenario(counter, screens):
        threading.Thread(target=counter.add, args=[500]).start()
        await until(lambda: all(screen.shown[-1] == 500 for screen in screens))
        assert counter.loads < 50
        assert screens[0].shown == sorted(set(screens[0].shown))

    watch(300, scenario)


def test_a_change_that_was_never_announced_still_arrives_and_only_once(watch, monkeypatch):
    monkeypatch.setattr(feeds, "REFRESH_SECONDS", 0.01)

    async def scenario(counter, screens):
        counter.n, loads = 7, counter.loads
        await until(lambda: counter.loads > loads + 3)
        assert screens[0].shown == [0, 7]

    watch(1, scenario)


def test_watchers_are_dismissed_when_the_subject_is_gone(watch):
    async def scenario(counter, screens):
        counter.n = -2
        counter.add(1)
        await until(lambda: all(screen.dismissed for screen in screens))

    watch(2, scenario)
