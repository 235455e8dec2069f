"""Spacing the bot's logins to the gateway, across restarts and processes, through the database.

Discord resets the token of a bot that logs in 1,000 times in a day, as a crash loop would.
"""

import asyncio
import logging
from math import ceil

from sqlalchemy import Connection

from guessbot.chat.connection.clock import now
from guessbot.chat.connection.work import failure_logged
from guessbot.storage import shared_state
from guessbot.storage.connecting import lock
from guessbot.storage.database import Database

log = logging.getLogger(__name__)

# 100 at once, and then one every 100 s, come to 964 in a day.
RATION = shared_state.Ration("logins", at_once=100, every=100)
# Discord allows one login in 5 s. Two processes' clocks may differ by a second, and a login leaves
# only once its turn is stored.
SPACING = 8
LOGIN_LOCK = 3  # No Discord id is this small.


async def wait_for_ration(database: Database) -> None:
    """Before connecting, as Discord would hang up on a connection that waited this long."""
    wait = await database.read(lambda db: RATION.wait(db, now()))
    if wait > 0:
        log.warning(
            "The bot has logged in very often, so it waits %d s. Discord resets a token after "
            "1,000 logins in a day. If the bot keeps restarting, the cause is earlier in this log.",
            ceil(wait),
        )
        await asyncio.sleep(wait)


async def take_turn(database: Database, *, among_processes: bool) -> None:
    """Count a login. One that cannot be counted waits: without a database, nobody can play."""

    def take(db: Connection) -> bool:
        lock(db, LOGIN_LOCK)
        if RATION.wait(db, now()) > 0:
            return False
        if among_processes and not shared_state.lease(db, "login", now(), SPACING):
            return False
        RATION.take(db, now())
        return True

    while True:
        with failure_logged("A login could not be counted"):
            if await database.write(take):
                return
        await asyncio.sleep(0.5)
