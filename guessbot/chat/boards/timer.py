"""The one timer. Deadlines live in the database, so those missed while down still fire."""

import asyncio
from functools import partial

from discord.ext import tasks

from guessbot.chat.boards.drawing import Boards
from guessbot.chat.core.background import failure_logged
from guessbot.chat.core.clock import now
from guessbot.config import Config
from guessbot.service import boards, events, upkeep
from guessbot.storage import events as stored
from guessbot.storage.database import Database
from guessbot.storage.posting import Job

TICK = 2
TIDY_EVERY = 60
JOBS_PER_TICK = 80  # Discord allows a bot 50 requests a second.


class Timer:
    def __init__(self, config: Config, database: Database, boards: Boards) -> None:
        self._config = config
        self._database = database
        self._boards = boards
        self._mine = stored.on_shards(config.shard_count, config.shard_ids)
        self._tidies = config.shard_ids is None or 0 in config.shard_ids
        self._tidy_at = 0.0

    async def start(self) -> None:
        # A board may have been deleted while we were down.
        await self._database.write(lambda db: boards.redraw_all(db, self._mine, now()))
        self._tick.start()

    def stop(self) -> None:
        self._tick.cancel()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        for chore in (self._close_overdue, self._post_due, self._tidy):
            with failure_logged("The timer failed, and will try again"):
                await chore()

    async def _close_overdue(self) -> None:
        moment = now() - events.GRACE
        overdue = await self._database.read(lambda db: stored.overdue(db, moment, self._mine))
        await asyncio.gather(*map(self._close, overdue))

    async def _close(self, event_id: int) -> None:
        """A write of its own, so that one that fails holds up no other."""
        with failure_logged("An event could not be closed"):
            await self._database.write(lambda db: events.close_if_due(db, event_id, now()))

    async def _post_due(self) -> None:
        room = JOBS_PER_TICK
        for job in Job:
            look = partial(stored.due, job=job, moment=now(), mine=self._mine, limit=room)
            for event_id in await self._database.read(look):
                self._boards.start(job, event_id)
                room -= 1

    async def _tidy(self) -> None:
        if self._tidies and now() >= self._tidy_at:
            days = self._config.retention_days
            self._tidy_at = now() + TIDY_EVERY
            if await self._database.write(lambda db: upkeep.tidy(db, now(), days)):
                self._tidy_at = now()
