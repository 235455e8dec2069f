"""The bot's life as a process: start, serve, and stop without dropping a reply."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

from guessbot.chat.client import GuessBot
from guessbot.chat.core.invite import invite_link
from guessbot.config import Config
from guessbot.hosting import account
from guessbot.storage import migrating
from guessbot.storage.connecting import describe
from guessbot.storage.database import Database

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 20


def serve(config: Config, token: str) -> None:
    start_logging()
    migrating.prepare(config.database_url)
    log.info("Database: %s", describe(config.database_url))
    database = Database(config.database_url)
    try:
        asyncio.run(_serve_until_stopped(GuessBot(config, database), token))
    finally:
        database.close()
    log.info("Stopped")


def start_logging() -> None:
    # Never DEBUG, at which discord.py logs interaction tokens.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """A dropped connection is everyday news, and its name says enough."""
    if record.exc_info and record.exc_info[0]:
        record.msg, record.exc_info = f"{record.msg} ({record.exc_info[0].__name__})", None
    return True


async def _serve_until_stopped(bot: GuessBot, token: str) -> None:
    loop, asked_to_stop = asyncio.get_running_loop(), asyncio.Event()

    def ask_to_stop(*_signal: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(asked_to_stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)  # Not loop.add_signal_handler, which Windows lacks.
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        if bot.config.metrics_port:
            from guessbot.hosting import metrics  # Only its users pay for its memory.

            await stack.enter_async_context(metrics.served(bot))
        running = asyncio.create_task(_connect(bot, token))
        stopping = asyncio.create_task(asked_to_stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        stopping.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.finish_work(), SHUTDOWN_SECONDS)
        with suppress(asyncio.CancelledError):
            await running


async def _connect(bot: GuessBot, token: str) -> None:
    with account.explained():
        await asyncio.wait_for(bot.login(token), account.LOGIN_SECONDS)
        assert bot.application_id
        log.info("Logged in as %s", bot.user)
        log.info("Invite link: %s", invite_link(bot.application_id, bot.config))
        _tune_python()
        await bot.connect()


def _tune_python() -> None:
    gc.freeze()  # All that is loaded by now lives for ever, so the collector can skip it.
    gc.set_threshold(10_000, 2, 2)  # At the default 700, it keeps sifting replies still in flight.
    sys.setswitchinterval(0.001)  # A guess waits this long for a busy report, many times over.
