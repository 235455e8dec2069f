"""Programs that were handed in, but whose run a crash or an outage cut short.

Their round's results wait for them, so the timer has them run again.
"""

import asyncio

from guessbot.chat.connection.background import failure_logged
from guessbot.chat.core.bot import Bot
from guessbot.chat.programs import running
from guessbot.storage.connecting import Unavailable
from guessbot.storage.records import Program


class Stranded:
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
