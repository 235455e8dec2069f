"""The one timer. Deadlines live in the database, so those missed while down still fire."""

from typing import TYPE_CHECKING

from discord.ext import tasks
from sqlalchemy import Connection

from guessbot.chat.background import failure_logged
from guessbot.chat.calls import now
from guessbot.service import events, upkeep
from guessbot.storage import events as stored

if TYPE_CHECKING:
    from guessbot.chat.client import GuessBot


TICK = 2
TIDY_EVERY = 60
BOARDS_PER_TICK = 80  # Discord allows a bot 50 requests a second.


class Timer:
    def __init__(self, bot: "GuessBot") -> None:
        self._bot = bot
        self._database = bot.database
        config = bot.config
        self._mine = stored.on_shards(config.shard_count, config.shard_ids)
        self._tidies = config.shard_ids is None or 0 in config.shard_ids
        self._tidy_at = 0.0

    async def start(self) -> None:
        # A board may have been deleted while we were down.
        await self._database.write(lambda db: stored.redraw_open(db, now(), self._mine))
        self._tick.start()

    def stop(self) -> None:
        self._tick.cancel()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        with failure_logged("The timer failed, and will try again"):
            await self._close_and_draw()
            if self._tidies and now() >= self._tidy_at:
                await self._tidy()

    async def _close_and_draw(self) -> None:
        moment = now()

        def due(db: Connection) -> tuple[list[int], list[int]]:
            overdue = stored.overdue(db, moment - events.GRACE, self._mine)
            return overdue, stored.to_draw(db, moment, self._mine, BOARDS_PER_TICK)

        def close(db: Connection) -> None:
            for event_id in overdue:
                events.close_if_due(db, event_id, moment)

        overdue, to_draw = await self._database.read(due)
        if overdue:
            await self._database.write(close)
        for event_id in {*overdue, *to_draw}:
            self._bot.boards.refresh(event_id)

    async def _tidy(self) -> None:
        days = self._bot.config.retention_days
        self._tidy_at = now() + TIDY_EVERY
        if await self._database.write(lambda db: upkeep.tidy(db, now(), days)):
            self._tidy_at = now()
