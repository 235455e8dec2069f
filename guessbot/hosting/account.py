"""The bot's account at Discord: its token, its invite link, and what can go wrong with them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import aiohttp
import discord

from guessbot.config import ENV_FILE, BadSetting

PORTAL = "https://discord.com/developers/applications"
LOGIN_SECONDS = 60
CLOSE_CODES = {
    4004: "Discord rejected the token. Reset it on the portal's Bot page and update DISCORD_TOKEN.",
    4010: "Discord rejected SHARD_COUNT or SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT (2,500 each).",
}


class Unreachable(Exception):
    """Discord cannot be reached just now."""


class Account(NamedTuple):
    name: str
    application_id: int


def missing_token() -> BadSetting:
    return BadSetting(
        f"No token: put DISCORD_TOKEN=your-token in {ENV_FILE.resolve()} or in the environment. "
        f"It is on the Bot page of your application at {PORTAL}. {stray_file()}\n"
        "To try guessbot without one, run `python bot.py demo` or `python bot.py play`."
    )


def stray_file() -> str:
    stray = Path(f"{ENV_FILE}.txt")  # Notepad adds the ending, and Explorer hides it.
    return (
        f"I found {stray}, which I don't read: rename it to {ENV_FILE}." if stray.exists() else ""
    )


async def look_up(token: str) -> Account:
    """Ask Discord whose token this is. That is no gateway login, so it uses none of the day's."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained():
            await asyncio.wait_for(client.login(token), LOGIN_SECONDS)
        assert client.user and client.application_id
        return Account(client.user.name, client.application_id)


@contextmanager
def explained() -> Iterator[None]:
    """Turn what discord.py raises on connecting into one message for the host."""
    try:
        yield
    except discord.LoginFailure as error:
        raise BadSetting(f"{CLOSE_CODES[4004]} {stray_file()}".strip()) from error
    except discord.PrivilegedIntentsRequired as error:
        raise BadSetting(
            f"CHAT_GUESSES needs the Message Content intent. At {PORTAL}, open the Bot page and "
            "switch on Message Content Intent under Privileged Gateway Intents. "
            "Or set CHAT_GUESSES=false."
        ) from error
    except discord.ConnectionClosed as error:
        if error.code in CLOSE_CODES:
            raise BadSetting(CLOSE_CODES[error.code]) from error
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from error
    except discord.HTTPException as error:
        detail = " ".join(error.text.split())[:300]
        raise Unreachable(f"Cannot reach Discord: it answered {error.status} {detail}") from error
    except (discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise Unreachable(
            f"Cannot reach Discord ({type(error).__name__}). Check the network and its firewall."
        ) from error
