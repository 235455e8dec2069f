"""The lane for heavy jobs: reports, exports and pictures.

It has a thread of its own, so no move, read or deadline queues behind one. It runs one at a time,
so their memory does not add up, and a member has one job in it, so nobody can fill it.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from guessbot.engine.refusals import Refused

T = TypeVar("T")


class Lane:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "heavy")
        self._owners: set[Hashable] = set()

    async def run(self, owner: Hashable, job: Callable[[], T]) -> T:
        if owner in self._owners:
            raise Refused("I'm still working on your last request. Ask again when it has arrived.")
        self._owners.add(owner)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._owners.remove(owner)

    def prepare(self, job: Callable[[], object]) -> None:
        """Fill a cache ahead of need. If that fails, it fails again for whoever needs it."""
        self._thread.submit(job)
