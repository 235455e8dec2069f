import asyncio
import sqlite3
import sys
from contextlib import closing
from copy import deepcopy

import aiohttp

from benchmarks.audit import audit
from benchmarks.crowd import Crowd
from benchmarks.players import FIRST_PLAYER, Player
from benchmarks.processes import free_port, running
from guessbot import config


async def test_check_tests_everything_and_changes_nothing(guessbot, discord, tmp_path):
    code, output = await guessbot("check")
    assert code == 0 and "stand-in-bot" in output and "Invite link: https://discord.com" in output
    assert list(tmp_path.iterdir()) == [] and discord.gateway.logins == []
    assert (await guessbot("check", DISCORD_TOKEN="wrong"))[0] == 2


async def test_a_backup_under_load_is_whole_and_overwrites_nothing(guessbot, discord, tmp_path):
    assert "no database" in (await guessbot("backup", "copy.db"))[1]
    crowd = Crowd(discord)
    async with running(discord, tmp_path), crowd.playing():
        await crowd.gets_on()
        before = deepcopy(crowd.confirmed)
        assert (await guessbot("backup", "copy.db"))[0] == 0
    crowd.confirmed = before
    audit(crowd, f"sqlite:///{tmp_path / 'copy.db'}")
    code, output = await guessbot("backup", "guessbot.db")
    assert code == 1 and "exists" in output


async def test_health_and_metrics(discord, tmp_path):
    port = free_port()
    async with (
        running(discord, tmp_path, METRICS_PORT=str(port)),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def health_becomes(status, **state):
            async with asyncio.timeout(30):
                while True:
                    async with http.get("/healthz") as answer:
                        seen = await answer.json()
                        if answer.status == status and seen == state | {"timer": True}:
                            return
                    await asyncio.sleep(0.1)

        await health_becomes(200, gateway=True, database=True)
        for number in ("50", "x"):
            await Player(discord, 0).command("guess", number=number)
        with closing(sqlite3.connect(tmp_path / "guessbot.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            await health_becomes(503, gateway=True, database=False)
        await health_becomes(200, gateway=True, database=True)

        metrics = await (await http.get("/metrics")).text()
        for outcome in ("ok", "refused"):
            assert f'interactions_total{{command="/guess",outcome="{outcome}"}} 1.0' in metrics
        assert "reply_seconds_count 2.0" in metrics and "loop_delay_seconds_count" in metrics
        assert str(FIRST_PLAYER) not in metrics

        discord.fail_with = lambda: 503
        await discord.gateway.drop()
        await health_becomes(503, gateway=False, database=True)


async def test_check_runs_a_program(guessbot):
    assert "Programs: ok" in (await guessbot("check"))[1]
    code, output = await guessbot("check", MONTY_BIN="no-such-worker")
    assert code == 2 and "no-such-worker" in output and "RUN_PROGRAMS=false" in output


def test_without_the_sandbox_programs_are_off_and_the_log_says_why(monkeypatch, tmp_path, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "pydantic_monty", None)
    assert not config.load().run_programs and caplog.text.count("/code is off") == 1
