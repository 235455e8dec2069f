"""Real processes, when Discord's limits bite or its gateway misbehaves."""

import asyncio
import time

import pytest

from benchmarks.players import Player, is_hint
from benchmarks.processes import running, until
from benchmarks.seeding import database
from benchmarks.stand_in import standing_in


async def test_posting_outlives_a_reaction_in_a_long_global_limit(discord, tmp_path):
    player = Player(discord, 0)
    async with running(discord, tmp_path, CHAT_GUESSES="true"):
        await player.start("race", high=10**15)
        discord.limits.hold_everything(5)
        player.say("5")
        await until(lambda: discord.limits.refused)
        await player.command("race stop")
        await until(lambda: player.posts_saying("number was"), 15)
    assert discord.limits.refused == {"global": 1}


async def test_a_refused_resume_and_then_a_socket_closed_before_hello(discord, tmp_path):
    gateway, refusals = discord.gateway, iter([503])
    async with running(discord, tmp_path) as bot:
        await Player(discord, 0).halve()
        discord.fail_with, gateway.hang_ups = lambda: next(refusals, None), 1
        await gateway.drop()
        await until(lambda: len(gateway.logins) == 2 or bot.process.returncode is not None)
        assert is_hint(await Player(discord, 1).halve()), bot.log
    assert discord.statuses[503] == 1 and gateway.hang_ups == 0


async def database_stalls(folder):
    with database(folder) as db:
        db.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(2)


async def discord_stalls(_folder):
    time.sleep(2)  # The stand-in runs in this thread.


@pytest.mark.parametrize("stall", [database_stalls, discord_stalls])
async def test_a_rush_of_typed_dms_is_answered_within_the_limit(discord, tmp_path, stall):
    async with running(discord, tmp_path):
        for player in (Player(discord, nth, channel=nth) for nth in range(120)):
            discord.channels.say(None, player.channel_id, player.id, "50")
        await until(lambda: discord.posts)
        await stall(tmp_path)
        await until(lambda: len(discord.posts) == 120)
    assert not discord.limits.refused


async def test_the_daily_cap_on_commands_is_named(guessbot, discord):
    discord.refuse_sync = {"code": 30034, "message": "Max reached", "retry_after": 7200}
    code, output = await guessbot()
    assert code == 1 and "daily limit. Try again in 120 min." in output


async def test_a_shard_leaves_only_its_own_missing_servers(tmp_path):
    def left():
        with database(tmp_path) as db:
            return [row[0] for row in db.execute("SELECT guild_id FROM servers WHERE left_at")]

    async with standing_in(3) as discord:
        async with running(discord, tmp_path):
            for server in range(3):
                await Player(discord, 0, server).command("settings", high=500)
        gone = discord.gateway.server_ids.pop()  # Shard 0's, like the first.
        # Shard 0 is ready some seconds before shard 1 has heard of its server.
        async with running(discord, tmp_path, SHARD_COUNT="2"):
            await until(left)
            await asyncio.sleep(0.2)
        assert left() == [gone]
