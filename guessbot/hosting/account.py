"""The bot's account at Discord: asking about it, changing it, and why Discord refuses it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route

from guessbot.config import ENV_FILE, BadSetting, Config
from guessbot.hosting import application, network
from guessbot.hosting.application import PORTAL, Fault
from guessbot.hosting.network import Unreachable

LOGIN_SECONDS = 60
DAILY_COMMAND_LIMIT = 30034
BAD_TOKEN = 4004
CLOSE_CODES = {
    4010: "Discord rejected SHARD_COUNT or SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT (2,500 each).",
    4012: "Discord no longer speaks this version of its gateway. Upgrade guessbot.",
    4013: "Discord no longer knows the intents that this release asks for. Upgrade guessbot.",
}


class RejectedToken(BadSetting):
    def __init__(self, config: Config) -> None:
        super().__init__(
            f"Discord rejected the token. It came from DISCORD_TOKEN in {config.token_origin}. "
            f"The portal's Bot page gives a new one with Reset Token. {stray_file()}".strip()
        )


class UnfitApplication(BadSetting):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("\n".join(str(fault) for fault in faults if fault.fatal))
        self.faults = faults


class Account(NamedTuple):
    name: str
    application_id: int
    faults: list[Fault]

    @property
    def warnings(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.fatal]

    def require_usable(self) -> None:
        if any(fault.fatal for fault in self.faults):
            raise UnfitApplication(self.faults)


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


async def look_up(config: Config) -> Account:
    """Ask Discord whose token this is. That is no gateway login, so it uses none of the day's."""
    async with _visit(config) as client:
        return of(client, config)


def of(client: discord.Client, config: Config) -> Account:
    """What a client learnt as it logged in."""
    assert client.user and client.application
    faults = application.faults(client.application, config)
    return Account(client.user.name, client.application.id, faults)


async def change(config: Config, settings: dict[str, Any]) -> None:
    async with _visit(config) as client:
        # AppInfo.edit drops the endpoint URL, and cannot allow an install without giving it a link.
        await client.http.request(Route("PATCH", "/applications/@me"), json=settings)


@asynccontextmanager
async def _visit(config: Config) -> AsyncIterator[discord.Client]:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained(config):
            await log_in(client, config)
            yield client


async def log_in(client: discord.Client, config: Config) -> None:
    if config.token is None:
        raise missing_token()
    network.route(client, config)
    await asyncio.wait_for(client.login(config.token), LOGIN_SECONDS)


@contextmanager
def explained(config: Config) -> Iterator[None]:
    """Turn what discord.py raises on connecting into one message for the host."""
    try:
        yield
    except discord.LoginFailure as error:
        raise RejectedToken(config) from error
    except discord.PrivilegedIntentsRequired as error:
        click = application.SWITCH_ON_MESSAGE_CONTENT
        raise BadSetting(
            f"{application.MESSAGE_CONTENT_OFF} On the Bot page at {PORTAL}, {click}"
        ) from error
    except discord.ConnectionClosed as error:
        if error.code == BAD_TOKEN:
            raise RejectedToken(config) from error
        if error.code in CLOSE_CODES:
            raise BadSetting(CLOSE_CODES[error.code]) from error
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from error
    except discord.HTTPException as error:
        raise _explain_answer(error, config) from error
    except discord.GatewayNotFound as error:  # Raised while the last attempt's error was handled.
        raise network.explain(error.__context__ or error, config) from error
    except (aiohttp.ClientError, OSError) as error:
        raise network.explain(error, config) from error


def _explain_answer(error: discord.HTTPException, config: Config) -> BadSetting | Unreachable:
    answer = f"{error.status} {' '.join(error.text.split())[:300]}".rstrip(". ")
    if error.status == 401:
        return RejectedToken(config)
    if error.code == DAILY_COMMAND_LIMIT:
        return Unreachable("Discord takes no more new commands today. Try again tomorrow.")
    # A firewall may answer 403 or 404 too, but without one of Discord's codes.
    if error.status != 400 and not (error.status in (403, 404) and error.code):
        return Unreachable(f"Cannot reach Discord: it answered {answer}.")
    if isinstance(error.response, aiohttp.ClientResponse) and error.response.url.name == "commands":
        return BadSetting(
            f"Discord refused the commands: {answer}. Check that User Install and Guild Install "
            f"are both ticked on the Installation page at {PORTAL}. If they are, upgrade guessbot."
        )
    return BadSetting(f"Discord refused a request: {answer}.")
