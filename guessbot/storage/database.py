"""Running transactions off the event loop.

One thread writes, in order of arrival, so a player's simultaneous moves apply one after the other.
Work that is already waiting shares a commit, which spreads the cost of syncing the disk. Nobody
hears of a result before its commit. Reads have threads of their own, and never hold up a write.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection

from guessbot.engine.refusals import Refusal
from guessbot.storage.connecting import (
    READERS,
    Deadlock,
    Unavailable,
    connect,
    sqlite_path,
    transaction,
)

T = TypeVar("T")
Work = Callable[[Connection], T]

BATCH = 100
SCRUB_WAIT = 0.02  # For reads to finish. Moves wait meanwhile.


class Database:
    def __init__(self, url: URL) -> None:
        self._engine = connect(url)
        self._path = sqlite_path(url)
        self._file = _identity(self._path)
        self._write_thread = ThreadPoolExecutor(1, "write")
        self._read_threads = ThreadPoolExecutor(READERS, "read")
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None
        self.needs_scrubbing = False

    async def read(self, work: Work[T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._read_threads, self.read_in_this_thread, work)

    def read_in_this_thread(self, work: Work[T]) -> T:
        """For a read too long for the threads that all others share."""
        with self._transaction(write=False) as db:
            return work(db)

    async def write(self, work: Work[T]) -> T:
        """Run work and commit it. A Refusal undoes nothing, so refuse before writing the move."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, result))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all_waiting())
        return await result

    async def scrub(self) -> None:
        """Empty SQLite's -wal file, where what has been erased can still be read.

        A long read can be in the way. Then `needs_scrubbing` stays set, for another try.
        """
        self.needs_scrubbing = False
        loop = asyncio.get_running_loop()
        if self._path and not await loop.run_in_executor(self._write_thread, _emptied, self._path):
            self.scrub_later()

    def scrub_later(self) -> None:
        self.needs_scrubbing = self._path is not None

    def close(self) -> None:
        self._write_thread.shutdown()
        self._read_threads.shutdown(cancel_futures=True)
        self._engine.dispose()

    async def _write_all_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            works = [work for work, _ in batch]
            outcomes = await loop.run_in_executor(self._write_thread, self._commit, works)
            for (_, result), outcome in zip(batch, outcomes, strict=True):
                if result.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    result.set_exception(outcome)
                else:
                    result.set_result(outcome)
            if len(batch) > 1:
                # Under load, let the replies go out first. Two busy threads only fight for the GIL.
                # It is the thread that sleeps, as SimCord cannot settle behind a sleeping task.
                await loop.run_in_executor(self._write_thread, time.sleep, 0.001)

    def _commit(self, works: list[Work[Any]]) -> list[Any]:
        """Each work's result, or the exception that stopped it."""
        try:
            with self._transaction(write=True) as db:
                outcomes = [_result_or_refusal(work, db) for work in works]
        except Exception as error:
            if len(works) == 1:
                return [error]
            if isinstance(error, Unavailable) and not isinstance(error, Deadlock):
                return [Unavailable(*error.args) for _ in works]
            # One move's bug or lock must not take the others with it.
            return [self._commit([work])[0] for work in works]
        return outcomes

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[Connection]:
        self._check_file()
        with transaction(self._engine, write=write) as db:
            yield db

    def _check_file(self) -> None:
        """SQLite goes on writing to a deleted file, where the moves would be lost."""
        file = _identity(self._path)
        if file != self._file:
            self._engine.dispose()
            if file is None:
                raise Unavailable(f"{self._path} is gone")
            self._file = file


def _emptied(path: Path) -> bool:
    existing = f"{path.absolute().as_uri()}?mode=rw"
    with (
        suppress(sqlite3.Error),  # The next move will report an outage.
        closing(sqlite3.connect(existing, timeout=SCRUB_WAIT, uri=True)) as db,
    ):
        db.execute("PRAGMA synchronous = FULL")
        busy, _pages, _copied = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy
    return False


def _result_or_refusal(work: Work[T], db: Connection) -> T | Refusal:
    try:
        return work(db)
    except Refusal as refusal:
        return refusal


def _identity(path: Path | None) -> tuple[int, int] | None:
    try:
        stat = path.stat() if path else None
    except OSError:
        return None
    return (stat.st_dev, stat.st_ino) if stat else None
