"""Spending Discord's 50 requests a second. Replies to interactions are exempt, and never wait here.

discord.py keeps to each channel's limits, but learns of the overall one only by being refused, and
enough refusals get the host's address banned.
"""

import asyncio
import time
from bisect import bisect_left, insort
from enum import IntEnum
from itertools import count

PER_SECOND = 38
BURST = 5  # Together well under 50 in any second, as requests bunch on their way.
LAST_FOR, MOVED_UP_AT_ONCE = 120, 10  # After so many seconds, a few go among the boards.


class Rank(IntEnum):
    RESULT = 0
    DM = 1
    BOARD = 2
    REACTION = 3
    DAILY_POST = 4  # Every server's falls due at midnight, and nobody is waiting for it.


class Pacer:
    def __init__(self, share: float = 1) -> None:
        """Processes that run one bot each get a share of its budget."""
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
            self.spend()
        finally:
            del self._line[bisect_left(self._line, ticket)]

    def spend(self) -> None:
        """Count a request. By itself, for one that cannot wait."""
        moment = time.monotonic()
        spent_until = max(self._spent_until, moment) + 1 / self._rate
        self._spent_until = min(spent_until, moment + self._burst / self._rate)

    def _wait_behind(self, others: int) -> float:
        owed = max(0, self._spent_until - time.monotonic())
        wait = owed + (others + 1 - self._burst) / self._rate
        return max(wait, 0.002) if others else wait  # No overtaking: typed moves have an order.
