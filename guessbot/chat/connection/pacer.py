"""Spending Discord's 50 requests a second. Replies to interactions are exempt, and never wait here.

discord.py keeps to each channel's limits, but learns of the overall one only by being refused, and
enough refusals get the host's address banned.
"""

import asyncio
import time
from bisect import bisect_left, insort
from enum import IntEnum
from itertools import count
from types import SimpleNamespace

import aiohttp

LIMIT = 50
GIVEN_UP_AFTER = 10  # Seconds. Requests that hang must not shut out the rest.
PER_SECOND, BURST = 38, 5  # Turns. They leave room for requests that are slow, or take no turn.
LAST_FOR, MOVED_UP_AT_ONCE = 120, 10  # After so many seconds, a few go among the boards.


class Rank(IntEnum):
    RESULT = 0
    DM = 1
    BOARD = 2
    REACTION = 3
    DAILY_POST = 4  # Every server's falls due at midnight, and nobody is waiting for it.


class Gate:
    """Keeps to the limit, however a slow database or network bunches the requests.

    Discord counts one at some moment before it answers. So it counts here until a second after.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._counted: list[SimpleNamespace] = []
        self.queue = asyncio.Lock()

    def guard(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_start.append(self._let_out)
        trace.on_request_end.append(self._note_end)
        trace.on_request_exception.append(self._note_end)

    async def _let_out(
        self, _session: object, request: SimpleNamespace, details: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in details.headers:  # A reply to an interaction has none.
            async with self.queue:
                while self._is_full():
                    await asyncio.sleep(0.01)
                request.counts_until = time.monotonic() + GIVEN_UP_AFTER
                self._counted.append(request)

    async def _note_end(self, _session: object, request: SimpleNamespace, _details: object) -> None:
        request.counts_until = time.monotonic() + 1

    def _is_full(self) -> bool:
        self._counted = [each for each in self._counted if each.counts_until > time.monotonic()]
        return len(self._counted) >= self._most


class Pacer:
    def __init__(self, share: float = 1) -> None:
        """Processes that run one bot each get a share of its budget."""
        self.gate = Gate(max(1, int(LIMIT * share)))
        self._rate = PER_SECOND * share
        self._burst = max(1, BURST * share)
        self._spent_until = -float("inf")  # When the budget will be whole again.
        self._line: list[tuple[Rank, int]] = []
        self._arrivals = count()
        self._moved_up = asyncio.Semaphore(MOVED_UP_AT_ONCE)

    async def turn(self, rank: Rank) -> None:
        """Wait until one request may be sent: by rank, and then in order of waiting."""
        if rank is not Rank.DAILY_POST:
            await self._wait_in_line(rank)
            return
        try:
            async with asyncio.timeout(LAST_FOR):
                await self._wait_in_line(rank)
        except TimeoutError:  # Enough busy boards would keep it waiting all day.
            async with self._moved_up:
                await self._wait_in_line(Rank.BOARD)

    async def _wait_in_line(self, rank: Rank) -> None:
        ticket = rank, next(self._arrivals)
        insort(self._line, ticket)
        try:
            # Others may step in ahead meanwhile, so look again on waking.
            while (wait := self._wait_behind(bisect_left(self._line, ticket))) > 0.001:
                await asyncio.sleep(wait)
            async with self.gate.queue:  # It knows no ranks, so the line must form here.
                self._spent_until = max(self._spent_until, time.monotonic()) + 1 / self._rate
        finally:
            del self._line[bisect_left(self._line, ticket)]

    def _wait_behind(self, others: int) -> float:
        owed = max(0, self._spent_until - time.monotonic())
        wait = owed + (others + 1 - self._burst) / self._rate
        return max(wait, 0.002) if others else wait  # No overtaking: typed moves have an order.
