"""Work beside the moves: what is in flight, the lane for heavy jobs, and background chores."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from guessbot.engine.refusals import Refused
from guessbot.storage.connecting import Unavailable

log = logging.getLogger(__name__)
T = TypeVar("T")


@contextmanager
def failure_logged(what: str) -> Iterator[None]:
    """There is nobody to apologise to, and the timer must outlive any failure."""
    try:
        yield
    except Unavailable as error:
        log.warning("The database is unavailable: %s", error)
    except Exception:
        log.exception(what)


class Throttle:
    """For what is worth doing or saying only once in a while."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due_at = -float("inf")

    def is_due(self) -> bool:
        """True at first, and then once after each pause."""
        if time.monotonic() < self._due_at:
            return False
        self._due_at = time.monotonic() + self._seconds
        return True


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


class Lane:
    """For reports, exports and pictures, so that no move, read or deadline queues behind one.

    It runs one at a time, so their memory does not add up. A member has one job in it at most.
    """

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
