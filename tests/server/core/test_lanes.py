import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from server.core import lanes, limits, stalls
from server.core.callers import Caller
from server.core.errors import ApiError
from server.core.lanes import Lane

ANN, BOB = Caller("one", b"ann"), Caller("one", b"bob")
STRANGER = Caller("two")


class Traffic:
    """Calls that stay at work until they are told to end."""

    def __init__(self, lane):
        self.lane, self.begun, self._ends, self.tasks = lane, [], [], []

    async def send(self, *callers, **options):
        self.tasks += [asyncio.create_task(self._work(caller, options)) for caller in callers]
        await self.settle()

    async def end(self, calls=1):
        for _ in range(calls):
            self._ends.pop(0).set()
            await self.settle()

    async def settle(self):
        for _ in range(5):
            await asyncio.sleep(0)

    @property
    def refusals(self):
        errors = [task.exception() for task in self.tasks if task.done() and not task.cancelled()]
        return [error.error["code"] for error in errors if isinstance(error, ApiError)]

    async def _work(self, caller, options):
        async with self.lane.turn(caller, **options):
            self.begun.append(caller)
            self._ends.append(end := asyncio.Event())
            await end.wait()


def on(lane):
    """Runs the test, a coroutine, on a loop and a lane of its own."""

    def wrap(scenario):
        def test(settings, monkeypatch):
            settings.RATE_LIMITS = True
            monkeypatch.setattr(lanes, "_LOOK_SECONDS", 0.01)
            monkeypatch.setattr(stalls, "_last_outage", float("-inf"))
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, scenario(Traffic(lane), monkeypatch)).result()

        return test

    return wrap


@on(Lane(3))
async def test_one_caller_has_one_place_however_many_calls_they_make(traffic, monkeypatch):
    await traffic.send(*[ANN] * 16, BOB, STRANGER)
    assert traffic.begun == [ANN, BOB, STRANGER]


@on(Lane(1))
async def test_a_newcomer_goes_before_a_busy_callers_next_call(traffic, monkeypatch):
    await traffic.send(ANN, ANN, ANN, BOB, BOB)
    await traffic.end(4)
    assert traffic.begun == [ANN, BOB, ANN, BOB, ANN]


@on(Lane(1))
async def test_invented_logins_take_nothing_from_another_address(traffic, monkeypatch):
    await traffic.send(*(Caller("one", bytes([n])) for n in range(16)), STRANGER, STRANGER)
    await traffic.end(3)
    assert [caller.address for caller in traffic.begun] == ["one", "two", "one", "two"]


@on(Lane(1))
async def test_a_full_queue_refuses_its_own_caller_and_then_their_address(traffic, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_REQUESTS_AN_ADDRESS", limits.MAX_WAITING_REQUESTS + 1)
    await traffic.send(*[ANN] * (limits.MAX_WAITING_REQUESTS + 2), BOB, STRANGER)
    assert traffic.refusals == ["rate_limited"]
    await traffic.send(BOB)
    assert traffic.refusals == ["rate_limited"] * 2


@on(lanes.MOVES)
async def test_no_move_is_refused_for_a_neighbours_sake(traffic, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_REQUESTS_AN_ADDRESS", 20)
    crowd = [Caller("one", b"%d" % n) for n in range(2 * limits.MAX_WAITING_REQUESTS_AN_ADDRESS)]
    await traffic.send(*crowd, ANN)
    await traffic.end(len(crowd) + 1)
    assert (traffic.refusals, traffic.begun[-1]) == ([], ANN)


@on(Lane(1))
async def test_a_wait_ends_in_a_refusal_unless_it_is_patient(traffic, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAIT_SECONDS", 0)
    await traffic.send(ANN, BOB)
    await traffic.send(STRANGER, patient=True)
    await asyncio.wait([traffic.tasks[1]])
    await traffic.end()
    assert (traffic.refusals, traffic.begun) == (["not_ready"], [ANN, STRANGER])


@on(Lane(1))
async def test_nobody_queues_for_a_database_that_has_just_failed(traffic, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAIT_SECONDS", 3600)
    monkeypatch.setattr(stalls, "_RECENT_SECONDS", 3600)
    await traffic.send(ANN, BOB)
    stalls.note_outage()
    with pytest.raises(ApiError, match="not_ready"):
        await traffic.tasks[1]


@on(Lane(1))
async def test_a_cancelled_call_gives_up_its_place_wherever_it_is(traffic, monkeypatch):
    await traffic.send(ANN, BOB, BOB, STRANGER)
    traffic.tasks[1].cancel()  # in the queue
    await traffic.settle()
    traffic.tasks[0].cancel()  # at work
    await asyncio.sleep(0)
    traffic.tasks[3].cancel()  # called, but not yet awake
    await traffic.settle()
    assert traffic.begun == [ANN, BOB]
