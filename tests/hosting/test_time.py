"""Real processes on other days, with a wrong clock, or that have logged in too often."""

import pytest

from benchmarks.crowd import Crowd
from benchmarks.players import Player, is_hint
from benchmarks.processes import running, until
from benchmarks.seeding import database
from guessbot.chat.connection.logins import RATION
from guessbot.engine.daily import DAY, day_of, puzzle

YEAR = 365 * DAY


@pytest.mark.parametrize("years", [-5, 50])
async def test_a_host_that_starts_with_a_wrong_clock(discord, tmp_path, years):
    discord.clock_offset += years * YEAR
    player = Player(discord, 0)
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


async def test_the_crowd_solves_the_puzzle_of_each_twist(discord, tmp_path):
    crowd, twists = Crowd(discord), set()
    async with running(discord, tmp_path):
        for _ in range(5):
            twist = puzzle(day_of(discord.now())).twist
            twists.add((twist.kind, twist.strength > 0))
            await crowd.daily(Player(discord, 0))
            discord.clock_offset += DAY
    assert len(twists) == 5
    assert sorted(days for _game, days in crowd.confirmed.streaks) == [1, 2, 3, 4, 5]


async def test_logins_are_rationed_across_restarts(discord, tmp_path):
    async with running(discord, tmp_path):
        pass
    with database(tmp_path) as db:
        (counted,) = db.execute("SELECT value FROM shared_state WHERE name = 'logins'").fetchone()
        assert float(counted) > discord.now()
        next_at = discord.now() + 6
        used_up = next_at + (RATION.at_once - 1) * RATION.every
        db.execute("UPDATE shared_state SET value = ? WHERE name = 'logins'", [used_up])
    async with running(discord, tmp_path):
        assert discord.now() >= next_at
