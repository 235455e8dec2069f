"""What is erased from SQLite cannot be read in any of its files."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.chat.classroom import start_round

NAME = "Quillfeather"


@pytest.fixture
def on_disk(sqlite_url):
    path = Path(sqlite_url.database)
    files = (path, path.with_name(f"{path.name}-wal"))
    return lambda: any(NAME.encode() in file.read_bytes() for file in files if file.exists())


@pytest.fixture
async def player(sqlite_world, on_disk):
    player = sqlite_world.member(NAME)
    await player.guess(1)
    assert on_disk()
    return player


async def delete(player):
    question = await player.press(await player("privacy"), "Delete")
    assert "is deleted" in await player.press(question, "Delete everything")


async def test_delete(player, on_disk):
    await delete(player)
    assert not on_disk()


async def test_delete_beside_a_long_read(sqlite_world, sqlite_url, player, on_disk):
    with closing(sqlite3.connect(sqlite_url.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        await delete(player)
        await sqlite_world.wait(4)
    await sqlite_world.wait(2)
    assert not on_disk()


async def test_delete_during_a_round(sqlite_world, player, on_disk):
    await player.press(await start_round(sqlite_world), "Join")
    await delete(player)
    assert not on_disk()


async def test_retention(sqlite_world, player, on_disk):
    await sqlite_world.restart(down_for=800 * 86400)
    assert not on_disk()
