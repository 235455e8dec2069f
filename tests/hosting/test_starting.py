import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks.processes import free_port, running
from benchmarks.stand_in import TOKEN

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")


@unix_only
async def test_a_start_from_a_notepad_env_file_and_ctrl_c(discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=“Bot {TOKEN}”\r\n", encoding="utf-16")
    async with running(discord, tmp_path, DISCORD_TOKEN="") as bot:
        bot.process.send_signal(signal.SIGINT)
        assert await bot.process.wait() == 0
    assert f"Database: {tmp_path / 'guessbot.db'}" in bot.log
    assert "scope=bot+applications.commands&permissions=274877959168" in bot.log
    assert TOKEN not in bot.log and "Traceback" not in bot.log


async def test_no_token_and_no_terminal(guessbot, tmp_path):
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    code, output = await guessbot(DISCORD_TOKEN="")
    assert code == 2 and not (tmp_path / "guessbot.db").exists()
    assert all(
        words in output for words in ("DISCORD_TOKEN=", ".env.txt", "bot.py demo", "bot.py play")
    )


async def test_a_rejected_token(guessbot):
    code, output = await guessbot(DISCORD_TOKEN="wrong.token")
    assert code == 2 and "rejected the token" in output and "wrong.token" not in output


async def test_a_rejected_token_is_traced_to_where_it_came_from(guessbot, tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}")
    _, output = await guessbot("check", DISCORD_TOKEN="stale.token")
    assert f"in the environment, which overrides a different one in {env_file}" in output
    env_file.write_text("DISCORD_TOKEN=stale.token")
    assert f"DISCORD_TOKEN in {env_file}." in (await guessbot("check", DISCORD_TOKEN=""))[1]


@pytest.mark.parametrize(
    ("error", "exit_code", "words"),
    [
        (50035, 2, "refused the commands: 400 Invalid Form Body"),
        (50001, 2, "refused the commands"),
        (30034, 1, "Try again tomorrow"),
    ],
)
async def test_refused_commands(guessbot, discord, error, exit_code, words):
    discord.refuse_sync = {"code": error, "message": "Invalid Form Body"}
    code, output = await guessbot()
    assert code == exit_code and words in output and "Cannot reach" not in output


async def test_an_unreachable_discord(guessbot):
    code, output = await guessbot(port=free_port())
    assert code == 1 and "Cannot reach Discord" in output


async def test_a_network_that_blocks_only_the_gateway(guessbot, discord):
    discord.fail_with = lambda: 403 if discord.commands else None
    code, output = await guessbot()
    assert code == 1 and "Logged in" in output and "Cannot reach Discord" in output


@pytest.mark.parametrize(
    ("close_code", "advice"),
    [
        (4014, "switch on Message Content Intent"),
        (4011, "Raise SHARD_COUNT"),
        (4013, "Upgrade guessbot"),
        (4004, "rejected the token"),
    ],
)
async def test_a_refused_login_says_what_to_change(guessbot, discord, close_code, advice):
    discord.gateway.refuse_with = close_code
    code, output = await guessbot(CHAT_GUESSES="true")
    assert code == 2 and advice in output


async def test_a_bad_setting(guessbot):
    assert await guessbot(RETENTION_DAYS="soon") == (
        2,
        f"RETENTION_DAYS must be a whole number from 1 to 36500.{os.linesep}",
    )


async def test_a_metrics_port_in_use(guessbot, discord):
    code, output = await guessbot(METRICS_PORT=str(discord.port))
    assert code == 2 and "METRICS_PORT" in output


async def test_an_unreachable_postgres_keeps_its_password(guessbot):
    code, output = await guessbot(DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/x")
    assert code == 1 and "Cannot use the database" in output and "hunter2" not in output


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"Dear diary" * 100), "no database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9000] + b"x" * 9000), "corrupt"),
        (sql("UPDATE alembic_version SET version_num = 'later'"), "newer release"),
        (sql("DROP TABLE alembic_version"), "another program's tables"),
    ],
)
async def test_an_unusable_database_is_named_and_left_as_it_is(
    guessbot, migrated_file, tmp_path, spoil, cause
):
    path = tmp_path / "guessbot.db"
    shutil.copy(migrated_file, path)
    spoil(path)
    before = path.read_bytes()
    code, output = await guessbot()
    assert code == 2 and cause in output and str(path) in output
    assert path.read_bytes() == before


async def test_a_database_in_a_missing_folder(guessbot):
    code, output = await guessbot(DATABASE_URL="sqlite:///nowhere/guessbot.db")
    assert code == 1 and "there is no folder" in output
