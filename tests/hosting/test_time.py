"""Real processes whose clock is not Discord's, or that have logged in too often."""

import time

import pytest

from benchmarks.players import Player, is_hint
from benchmarks.processes import running, until
from benchmarks.seeding import database
from guessbot.chat.connection.logins import RATION

YEAR = 400 * 86400


@pytest.mark.parametrize("error", [YEAR, -YEAR])
async def test_a_host_that_starts_with_a_wrong_clock(discord, tmp_path, error):
    discord.clock_offset, player = -error, Player(discord, 0)
    async with running(discord, tmp_path):
        await Player(discord, 1, channel=1).win()
        await player.start("race", high=10**15, duration="1h")
    async with running(discord, tmp_path) as bot:
        assert is_hint(await player.halve())
        discord.clock_offset += 3600  # As after a laptop's sleep, which stops the monotonic clock.
        await discord.gateway.drop()
        await until(lambda: player.posts_saying("Time's up"))
    with database(tmp_path) as db:
        assert [game["status"] for game in db.execute("SELECT * FROM games")] == ["won"]
    assert bot.log.count("machine's clock") == 1


async def test_logins_are_rationed_across_restarts(discord, tmp_path):
    async with running(discord, tmp_path):
        pass
    with database(tmp_path) as db:
        (counted,) = db.execute("SELECT value FROM shared_state WHERE name = 'logins'").fetchone()
        assert float(counted) > time.time()
        next_at = time.time() + 6
        used_up = next_at + (RATION.at_once - 1) * RATION.every
        db.execute("UPDATE shared_state SET value = ? WHERE name = 'logins'", [used_up])
    async with running(discord, tmp_path):
        assert time.time() >= next_at
