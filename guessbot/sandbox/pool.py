"""Judging programs, one at a prompt or many for the bot."""

import asyncio
from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from guessbot.engine.programs.findings import Findings
from guessbot.engine.programs.limits import MOST_CHARACTERS
from guessbot.engine.programs.source import ProgramTooLong
from guessbot.engine.programs.tasks import AlreadyRunning, Assignment, QueueFull

WORKERS = 2
MOST_WAITING = 60  # Two classes at once.


def judge_source(source: str, assignment: Assignment) -> Findings:
    """Blocks until it is done. The source is as `read_paste` or `read_file` gave it."""
    if len(source) > MOST_CHARACTERS:
        raise ProgramTooLong
    # Imported late, so that a bot which runs no programs never loads the sandbox.
    from guessbot.sandbox.worker import run_and_judge

    return run_and_judge(source, assignment)


class Pool:
    """Programs take turns, one for each person. Until the first, it has no thread or process."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKERS, "programs")
        self._people: set[Hashable] = set()

    @contextmanager
    def place_for(self, person: Hashable) -> Iterator[None]:
        """Taken before a program is handed in, so that one that is refused never counts."""
        if person in self._people:
            raise AlreadyRunning
        if len(self._people) >= MOST_WAITING:
            raise QueueFull
        self._people.add(person)
        try:
            yield
        finally:
            self._people.remove(person)

    async def judge(self, source: str, assignment: Assignment) -> Findings:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, judge_source, source, assignment)

    def close(self) -> None:
        """Cancel the programs that are waiting. Those that are running end by their limits."""
        self._threads.shutdown(wait=False, cancel_futures=True)
