"""Faults under load. Each run plays, breaks something, and then audits the database.

The tests run each briefly. `make faults` runs them at length.
"""

import argparse
import asyncio
import random
import tempfile
from copy import deepcopy
from functools import partial
from pathlib import Path

from benchmarks import postgres
from benchmarks.audit import audit
from benchmarks.crowd import Crowd
from benchmarks.payloads import Json, time_of
from benchmarks.players import Player
from benchmarks.processes import running, until
from benchmarks.stand_in import StandIn, standing_in, text_of
from guessbot import config
from guessbot.chat.boards.timer import TICK
from guessbot.engine.daily import day_of
from guessbot.storage import dailies, servers
from guessbot.storage.admin import backups, migrating
from guessbot.storage.admin.opening import opened
from guessbot.storage.connecting import transaction
from guessbot.storage.dailies import Subscription
from guessbot.storage.records import ServerSettings

DAY = 86400
KILLS_A_DAY = 10  # Discord's clock then moves on, so that streaks grow and daily posts fall due.


def sqlite_in(folder: Path) -> str:
    return f"sqlite:///{folder / 'guessbot.db'}"


def _want_daily_posts(url: str, discord: StandIn) -> None:
    database, player = config.database_url(url), Player(discord, 0)
    migrating.prepare(database)
    with opened(database) as engine, transaction(engine, write=True) as db:
        servers.save(db, player.server_id, ServerSettings(daily_channel_id=player.channel_id))
        wanted = Subscription(player.server_id, player.channel_id, "en", day_of(discord.now()))
        dailies.subscribe(db, wanted)


async def kills(folder: Path, times: int) -> str:
    dice = random.Random(1)
    async with standing_in() as discord:
        crowd = Crowd(discord)
        _want_daily_posts(sqlite_in(folder), discord)
        for nth in range(1, times + 1):
            if nth % KILLS_A_DAY == 2:  # The crowd leaves no room for a post that goes last.
                async with running(discord, folder):
                    await until(partial(_has_daily_post, discord))
            async with running(discord, folder) as bot, crowd.playing():
                await crowd.gets_on(20)
                await asyncio.sleep(dice.uniform(0, 1))
                bot.process.kill()
                await bot.process.wait()
                assert "Traceback" not in bot.log, bot.log
            if nth % KILLS_A_DAY == 0:
                discord.clock_offset += DAY
    return audit(crowd, sqlite_in(folder))


async def sigterms(folder: Path, times: int) -> str:
    async with standing_in() as discord:
        crowd = Crowd(discord)
        for _ in range(times):
            async with running(discord, folder) as bot, crowd.playing():
                await crowd.gets_on()
                bot.process.terminate()
                assert await bot.process.wait() == 0 and "Traceback" not in bot.log, bot.log
                await asyncio.sleep(0.05)  # For the players to read their last replies.
    return audit(crowd, sqlite_in(folder), all_answered=True)


async def dropped_gateways(folder: Path, times: int) -> str:
    async with standing_in() as discord, running(discord, folder):
        crowd = Crowd(discord)
        async with crowd.playing():
            for _ in range(times):
                await crowd.gets_on()
                await discord.gateway.drop()
            await crowd.gets_on()
        assert (discord.gateway.resumes, len(discord.gateway.logins)) == (times, 1)
    return audit(crowd, sqlite_in(folder))


async def http_errors(folder: Path, times: int) -> str:
    dice = random.Random(1)
    async with standing_in() as discord, running(discord, folder) as bot:
        crowd = Crowd(discord)
        discord.fail_with = lambda: dice.choices([None, 429, 500, 502], [94, 4, 1, 1])[0]
        async with crowd.playing():
            await crowd.gets_on(300 * times)
            # Whoever is waiting now, for all the errors, gets an answer.
            waiting = list(discord.waiting.values())
            await until(lambda: all(reply.done.is_set() for reply in waiting))
        assert {429, 500, 502} <= set(discord.statuses), discord.statuses
        assert "Traceback" not in bot.log, bot.log
    return audit(crowd, sqlite_in(folder))


async def postgres_crashes(folder: Path, times: int) -> str:
    with postgres.cluster() as server:
        async with standing_in() as discord, running(discord, folder, DATABASE_URL=server.url):
            crowd = Crowd(discord)
            async with crowd.playing():
                for _ in range(times):
                    await crowd.gets_on()
                    await asyncio.to_thread(server.crash)
                    await asyncio.to_thread(server.start)
                await crowd.gets_on()
        assert crowd.told_to_retry
        return audit(crowd, server.url)


async def restores(folder: Path, times: int) -> str:
    """Back up in mid-play, let a day's giveaway be drawn and its post made, and go back."""
    file, lost = folder / "guessbot.db", 0
    async with standing_in() as discord:
        crowd = Crowd(discord)
        _want_daily_posts(sqlite_in(folder), discord)
        for nth in range(times):
            host, player = (Player(discord, n, channel=10**5 + nth) for n in (0, 1))
            async with running(discord, folder), crowd.playing():
                board = await host.start("giveaway", prize="Cake", duration="1h")
                await player.fill(board, "Enter", number=1)
                await crowd.gets_on()
                kept = deepcopy(crowd.confirmed)
                copy = await asyncio.to_thread(backups.back_up, file, f"{folder}/copy-{nth}.db")
            discord.clock_offset += DAY
            async with running(discord, folder):
                await until(partial(host.posts_saying, "has a winner"))
                await until(partial(_has_daily_post, discord))
                old_card = (await player.command("think")).message
                async with crowd.playing():
                    await crowd.gets_on(300)
            lost += len(crowd.confirmed.moves) - len(kept.moves)
            crowd.confirmed = kept
            for stale in folder.glob("guessbot.db*"):
                stale.unlink()
            copy.rename(file)
            discord.channels.forget_nonces()
            async with running(discord, folder) as bot:
                await until(partial(_says, discord, board, "Entries are closed"))
                await asyncio.sleep(
                    TICK + 0.5
                )  # A daily post would wait behind the crowd's boards.
                async with crowd.playing():
                    await crowd.gets_on(300)
                assert "no longer stored" in (await player.press(old_card, "Higher")).text
                assert "Traceback" not in bot.log, bot.log
    return f"{audit(crowd, sqlite_in(folder))}; {lost} moves were made after the copies"


def _has_daily_post(discord: StandIn) -> bool:
    posts = Player(discord, 0).posts_saying("Today's puzzle")
    return any(day_of(time_of(post["id"])) == day_of(discord.now()) for post in posts)


def _says(discord: StandIn, message: Json, words: str) -> bool:
    return words in text_of(discord.channels.messages[message["id"]])


def main() -> None:
    parser = argparse.ArgumentParser(description="Faults under load")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--others", type=int, default=10, help="times for each other fault")
    arguments = parser.parse_args()
    faults = [kills, sigterms, dropped_gateways, http_errors, restores]
    for fault in [*faults, postgres_crashes] if postgres.programs() else faults:
        times = arguments.kills if fault is kills else arguments.others
        with tempfile.TemporaryDirectory() as folder:
            print(
                f"{fault.__name__} × {times}: {asyncio.run(fault(Path(folder), times))}", flush=True
            )


if __name__ == "__main__":
    main()
