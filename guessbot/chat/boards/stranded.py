"""Programs that were handed in, but whose run a crash or an outage cut short.

Their round's results wait for them, so the timer has them run again.
"""

import asyncio
from contextlib import suppress

from guessbot.chat.code import running
from guessbot.chat.connection.background import failure_logged
from guessbot.chat.core.bot import Bot
from guessbot.engine.programs.tasks import ProgramRefusal
from guessbot.storage.records import Program


class Stranded:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._running: asyncio.Task[None] | None = None

    def run(self, waiting: list[Program]) -> None:
        # A program has its request's id, so one whose request is still at work is left to that.
        stranded = [program for program in waiting if program.id not in self._bot.in_flight]
        if stranded and (self._running is None or self._running.done()):
            self._running = asyncio.create_task(self._run_all(stranded))

    async def _run_all(self, stranded: list[Program]) -> None:
        for program in stranded:
            with failure_logged("A program could not be run"), suppress(ProgramRefusal):
                if program.source and self._bot.config.run_programs:
                    with self._bot.sandbox.place_for(program.player_id):
                        await running.run(self._bot, program)
                else:
                    await running.withdraw(self._bot, program)
