"""The one timer. Deadlines live in the database, so those missed while down still fire."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import discord
from discord.ext import tasks

from guessbot.chat.boards.drawing import Boards
from guessbot.chat.connection.clock import now
from guessbot.chat.connection.pacer import Rank
from guessbot.chat.connection.work import Lane, Throttle, failure_logged
from guessbot.chat.core.bot import Bot
from guessbot.chat.programs import running
from guessbot.config import Config
from guessbot.engine import twists
from guessbot.service import upkeep
from guessbot.service.events import endings
from guessbot.storage.connecting import Unavailable
from guessbot.storage.database import Database
from guessbot.storage.posting import Job
from guessbot.storage.records import Program

TICK = 2
TIDY_EVERY = 60
TIDY_FOR = 1  # Seconds of a tick, in small batches with moves between them.
SOLVE_EVERY = 600
STALLED_AFTER = 30
CLOSED_AT_ONCE = 50  # Players' moves wait behind them.

Chore = Callable[[], Coroutine[Any, Any, None]]


class Stranded:
    """Programs whose run a crash or an outage cut short. Their round's results wait for them."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._begun: dict[int, asyncio.Task[None]] = {}

    def run(self, waiting: list[Program]) -> None:
        for program in waiting:
            # A program has its request's id, so one whose request is still at work is left to that.
            if program.id not in self._bot.in_flight and program.id not in self._begun:
                self._begun[program.id] = asyncio.create_task(self._run(program))

    async def _run(self, program: Program) -> None:
        """Only an outage is worth another try. A bug would only fill the log."""
        with failure_logged("A program could not be run"):
            try:
                if program.source and self._bot.config.run_programs:
                    await running.run(self._bot, program)
                else:
                    await running.withdraw(self._bot, program)
            except Unavailable:
                del self._begun[program.id]
                raise


class _Ticking(tasks.Loop[Chore]):
    """discord.py's loop follows the host's clock: it stalls or races when that jumps."""

    def __init__(self, tick: Chore) -> None:
        super().__init__(tick, TICK, 0, 0, discord.utils.MISSING, None, True, "timer")

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + timedelta(seconds=TICK))


class Timer:
    def __init__(
        self, config: Config, database: Database, boards: Boards, lane: Lane, stranded: Stranded
    ) -> None:
        self._config = config
        self._database = database
        self._boards = boards
        self._lane = lane
        self._stranded = stranded
        self._agenda = upkeep.Agenda(config.shard_count, config.shard_ids)
        self._tidies = config.shard_ids is None or 0 in config.shard_ids
        self._tidying = Throttle(TIDY_EVERY)
        self._solving = Throttle(SOLVE_EVERY)
        self._more_to_tidy = False
        self._ticking = _Ticking(self._tick)
        self._worked_at = -float("inf")

    @property
    def is_working(self) -> bool:
        """Whether it has lately looked for deadlines, and found no board or result stuck."""
        return time.monotonic() - self._worked_at < STALLED_AFTER

    def start(self) -> None:
        self._boards.up_since = now()
        self._ticking.start()

    def stop(self) -> None:
        self._ticking.cancel()

    async def _tick(self) -> None:
        chores = (
            self._boards.deletion_check.check,
            self._keep_time,
            self._run_stranded,
            self._tidy,
            self._scrub,
            self._solve,
        )
        for chore in chores:
            with failure_logged("The timer failed, and will try again"):
                await chore()

    async def _keep_time(self) -> None:
        overdue = await self._database.read(lambda db: self._agenda.overdue(db, now()))
        for first in range(0, len(overdue), CLOSED_AT_ONCE):
            await asyncio.gather(*map(self._close, overdue[first : first + CLOSED_AT_ONCE]))
        due = await self._database.read(lambda db: self._agenda.due(db, now()))
        for job, event_id in due.jobs:
            self._boards.start(job, event_id)
        for event_id in due.daily_posts:
            self._boards.start(Job.POST, event_id, Rank.DAILY_POST)
        if not due.is_stuck:
            self._worked_at = time.monotonic()

    async def _close(self, event_id: int) -> None:
        """A write of its own, so that one that fails holds up no other."""
        with failure_logged("An event could not be closed"):
            await self._database.write(lambda db: endings.close_if_due(db, event_id, now()))

    async def _run_stranded(self) -> None:
        self._stranded.run(await self._database.read(self._agenda.programs))

    async def _tidy(self) -> None:
        if self._tidies and (self._more_to_tidy or self._tidying.is_due()):
            days, until = self._config.retention_days, time.monotonic() + TIDY_FOR
            self._more_to_tidy = False
            while await self._database.write(lambda db: upkeep.tidy(db, now(), days)):
                if time.monotonic() > until:
                    self._more_to_tidy = True
                    break
            self._database.scrub_later()

    async def _scrub(self) -> None:
        if self._database.needs_scrubbing:
            await self._database.scrub()

    async def _solve(self) -> None:
        """Or the first move in a twist would solve it, with everybody's moves waiting behind."""
        if self._solving.is_due():
            for twist in upkeep.twists_ahead(now()):
                self._lane.prepare(partial(twists.solve, twist))
