"""Work that has begun, so that none is done twice at once and a shutdown can wait for it."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary


class InFlight:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[object] | None] = {}
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    def turn_in(self, place: Hashable) -> asyncio.Lock:
        """For work that must keep its order of arrival, though it reads before it writes."""
        return self._turns.setdefault(place, asyncio.Lock())

    @contextmanager
    def track(self, key: Hashable) -> Iterator[bool]:
        """Gives False if the same work is under way already."""
        if key in self._tasks:
            yield False
            return
        self._tasks[key] = asyncio.current_task()
        try:
            yield True
        finally:
            del self._tasks[key]

    async def finish(self) -> None:
        await asyncio.sleep(0)  # Let work that has only just arrived begin.
        while tasks := [task for task in self._tasks.values() if task]:
            await asyncio.wait(tasks)
            await asyncio.sleep(0)
