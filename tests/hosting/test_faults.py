"""Real processes under load. Each fault audits the database, and fails on what it finds."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from benchmarks import faults, postgres
from benchmarks.audit import audit
from benchmarks.crowd import Crowd
from benchmarks.players import Player
from benchmarks.processes import running, two_shards, until
from benchmarks.stand_in import standing_in, text_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")


@pytest.mark.parametrize(
    ("fault", "times"),
    [
        (faults.kills, 3),
        (faults.sigterms, 2),
        (faults.dropped_gateways, 3),
        (faults.http_errors, 1),
        (faults.restores, 1),
    ],
)
async def test_no_confirmed_move_is_lost(fault, times, tmp_path):
    assert "all stored once" in await fault(tmp_path, times)


@pytest.mark.usefixtures("postgres_url")
@pytest.mark.skipif(not postgres.programs(), reason="PostgreSQL is not installed")
async def test_postgres_crashing_under_load(tmp_path):
    assert "all stored once" in await faults.postgres_crashes(tmp_path, 1)


async def test_the_audit_notices_each_kind_of_loss(tmp_path):
    async with standing_in() as discord, running(discord, tmp_path):
        crowd = Crowd(discord)
        async with crowd.playing():
            await until(lambda: all(vars(crowd.confirmed).values()))
    losses = {  # In the reverse order of the audit's checks.
        "entry was lost": "DELETE FROM contest_guesses",
        "mark was lost": "UPDATE events SET games = 2",
        "winner was lost": "UPDATE events SET winner_id = NULL",
        "streak was lost": "UPDATE games SET streak = 0",
        "move was lost": "DELETE FROM games WHERE mode = 'solo'",
    }
    for words, damage in losses.items():
        with closing(sqlite3.connect(tmp_path / "guessbot.db")) as db, db:
            db.execute(damage)
        with pytest.raises(AssertionError, match=words):
            audit(crowd, faults.sqlite_in(tmp_path))


async def test_slow_storage_is_deferred_and_a_shutdown_waits_for_it(tmp_path):
    async with standing_in() as discord, running(discord, tmp_path) as bot:
        typist, presser, stranger = (Player(discord, nth) for nth in range(3))
        card = (await presser.command("think")).message
        with closing(sqlite3.connect(tmp_path / "guessbot.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            asked = asyncio.gather(
                typist.command("play"), presser.press(card, "Higher"), stranger.press(card, "Lower")
            )
            await until(lambda: sum(reply.deferred for reply in discord.waiting.values()) == 3)
            bot.process.terminate()
        command, press, refusal = await asked
        assert "Guess my number" in command.text and "Is your number 75?" in press.text
        assert "someone else's" in refusal.text and refusal.message["flags"] == 64
        assert await bot.process.wait() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_confirms_nothing_and_recovers_without_a_restart(tmp_path):
    async with standing_in() as discord, running(discord, tmp_path) as bot:
        player, process = Player(discord, 0), psutil.Process(bot.process.pid)
        await player.command("think")
        limit = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, limit[1]))  # No file can grow.
        refused = await player.command("answer", reply="h")
        assert "try again" in refused.text and refused.message["flags"] == 64
        process.rlimit(psutil.RLIMIT_FSIZE, limit)
        assert "Is your number 25?" in (await player.command("answer", reply="l")).text


async def test_two_processes_share_one_postgres(postgres_url, tmp_path):
    url = postgres_url.render_as_string(hide_password=False)
    async with standing_in(2) as discord, two_shards(discord, tmp_path, url) as bots:
        logs = "".join(bot.log for bot in bots)
        assert logs.count("afresh") == 1 and discord.requests["PUT"] == 1
        first, second = discord.gateway.logins
        assert second - first >= 5
        before = discord.requests["POST"]
        for server in (0, 1):
            await Player(discord, 0, server).command("race start", duration="10s")
        await until(lambda: sum("Time's up" in text_of(post) for post in discord.posts) == 2)
        await asyncio.sleep(2.5)  # Another tick of both timers.
        assert discord.requests["POST"] - before == 6  # A reply, a board and a result each.
