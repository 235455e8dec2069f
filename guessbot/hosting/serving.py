"""The bot's life as a process: start, serve, and stop without dropping a reply."""

import asyncio
import gc
import logging
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import discord
from sqlalchemy import URL

from guessbot.chat.client import GuessBot
from guessbot.chat.core.permissions import invite_link
from guessbot.config import Config
from guessbot.hosting import account, logs
from guessbot.hosting.network import Unreachable
from guessbot.storage.admin import backups, migrating
from guessbot.storage.connecting import describe, sqlite_path
from guessbot.storage.database import Database

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 20
PAUSE_SECONDS = 600.0


class CheckedBot(GuessBot):
    async def setup_hook(self) -> None:
        # Before registering, which would replace the commands of an application that is unfit.
        found = account.of(self, self.config)
        for fault in found.warnings:
            log.warning("%s", fault)
        found.require_usable()
        await super().setup_hook()


def serve(config: Config) -> None:
    logs.start()
    migrating.prepare(config.database_url)
    log.info("Database: %s", describe(config.database_url))
    database = Database(config.database_url)
    try:
        asyncio.run(_serve_until_stopped(CheckedBot(config, database)))
    finally:
        database.close()
    log.info("Stopped")


async def _serve_until_stopped(bot: GuessBot) -> None:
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
        running = asyncio.create_task(_connect(bot))
        stopping = asyncio.create_task(asked_to_stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        stopping.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.finish_work(), SHUTDOWN_SECONDS)
        with suppress(asyncio.CancelledError):
            await running


async def _connect(bot: GuessBot) -> None:
    with account.explained(bot.config):
        try:
            await account.log_in(bot, bot.config)
        except discord.RateLimited as error:
            raise Unreachable(
                "Discord takes no more new commands for now: it has a daily limit. "
                f"Try again in {error.retry_after / 60:.0f} min."
            ) from error
        assert bot.application_id
        log.info("Logged in as %s", bot.user)
        log.info("Invite link: %s", invite_link(bot.application_id, bot.config))
        _tune_python()
        await bot.connect()


def _tune_python() -> None:
    gc.freeze()  # All that is loaded by now lives for ever, so the collector can skip it.
    gc.set_threshold(10_000, 2, 2)  # At the default 700, it keeps sifting replies still in flight.
    sys.setswitchinterval(0.001)  # A guess waits this long for a busy report, many times over.


@contextmanager
def erasing_old_copies(url: URL) -> Iterator[None]:
    """Upgrades leave them, and a bot may run for weeks without a restart."""
    path, stopped = sqlite_path(url), threading.Event()

    def erase_now_and_then() -> None:
        while path and not stopped.wait(PAUSE_SECONDS):
            backups.erase_expired(path)

    threading.Thread(target=erase_now_and_then, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
