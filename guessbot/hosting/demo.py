"""The real bot on a simulated Discord, in the browser. Nothing leaves this machine."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord
from simcord.preview import Preview
from sqlalchemy import URL

from guessbot.chat.client import GuessBot
from guessbot.config import Config
from guessbot.storage import migrating
from guessbot.storage.database import Database

STUDENTS = 4

TOUR = """\
The demo is at {url}

Type / in its message box to see the commands. {hint}
Boards and results that the bot posts by itself show when you press Refresh preview.
Ctrl-C ends the demo, and its games are thrown away."""
SERVER_HINT = "Switch between the teacher and the students at the top."
DM_HINT = "Or just type a number."


class Stage(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor] | list[simcord.UserHandle]


@asynccontextmanager
async def stage(*, dm: bool) -> AsyncIterator[Stage]:
    """A bot with a throwaway database, and people to play it."""
    with tempfile.TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=str(Path(folder, "demo.db")))
        migrating.prepare(url)
        database = Database(url)
        try:
            async with simcord.run(GuessBot(Config(url), database)) as env:
                assert env.bot.user
                await env.bot.user.edit(username="guessbot")
                yield _dm(env) if dm else _classroom(env)
        finally:
            database.close()


def _dm(env: simcord.Env) -> Stage:
    player = env.create_user("player", global_name="Player")
    env.create_guild("Demo").add_member(player)  # A DM needs a server in common.
    return Stage(env, player.dm_channel, [player])


def _classroom(env: simcord.Env) -> Stage:
    guild = env.create_guild("Demo")
    staff = guild.create_role(
        "Staff", permissions=discord.Permissions(manage_messages=True, manage_guild=True)
    )
    people = [guild.add_member(env.create_user("teacher", global_name="Teacher"), roles=[staff])]
    for n in range(1, STUDENTS + 1):
        people.append(guild.add_member(env.create_user(f"student{n}", global_name=f"Student {n}")))
    return Stage(env, guild.create_text_channel("classroom"), people)


async def run(*, dm: bool, open_browser: bool) -> None:
    async with stage(dm=dm) as (env, channel, people):
        await env.settle()
        async with env.preview(channel, viewers=people, layout="channel") as preview:
            print(TOUR.format(url=preview.url, hint=DM_HINT if dm else SERVER_HINT), flush=True)
            if open_browser:
                # In a thread, as a text-mode browser would block until it is closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await _pass_time(env, preview)


async def _pass_time(env: simcord.Env, preview: Preview) -> None:
    """Simulated time stands still unless it is moved."""
    ticking, act = asyncio.Lock(), preview._action

    async def act_between_ticks(*arguments: Any) -> Any:
        # SimCord does one thing at a time, and would drop a move that came during a tick.
        async with ticking:
            pass
        return await act(*arguments)

    preview._action = act_between_ticks  # type: ignore[method-assign, assignment]
    closed = asyncio.create_task(preview.wait_closed())
    while not (await asyncio.wait([closed], timeout=1))[0]:
        async with ticking:
            with suppress(simcord.SetupError):  # A player's move is under way.
                await env.advance_time(1)
