"""The host's clock jumps, while Discord's goes on."""

from datetime import datetime, timedelta
from types import SimpleNamespace

import discord
import pytest
from discord.ext import tasks

from guessbot.storage import events
from tests.chat.classroom import results, start_round

HOUR, YEAR = 3600, 400 * 86400


@pytest.fixture
def set_wrong_by(sqlite_world, monkeypatch):
    def set_wrong_by(seconds):
        class Wrong(datetime):
            @classmethod
            def now(cls, tz=None):
                return sqlite_world.env.now() + timedelta(seconds=seconds)

        module = SimpleNamespace(**vars(__import__("datetime")) | {"datetime": Wrong})
        for user in (discord.utils, tasks):
            monkeypatch.setattr(user, "datetime", module)

    yield set_wrong_by
    monkeypatch.undo()  # Before SimCord takes its own clock out.


@pytest.mark.parametrize("error", [HOUR, -HOUR, YEAR, -YEAR])
async def test_games_and_deadlines_go_by_discords_clock(
    sqlite_world, set_wrong_by, monkeypatch, error
):
    world, ticks, overdue = sqlite_world, [], events.overdue
    await world.ann.in_dm().guess(1)
    board = await start_round(world, games=1, duration="100s")
    monkeypatch.setattr(events, "overdue", lambda *a: ticks.append(1) or overdue(*a))
    set_wrong_by(error)
    await world.wait(90)
    assert len(ticks) == 45 and results(world) == []
    await world.ann.press(board, "Join")
    assert "Correct!" in await world.ann.guess(1)
    await world.wait(14)
    assert "ann" in results(world)[0]
    assert len(await world.rows("SELECT * FROM games")) == 2
    assert "machine's clock" in world.warnings.pop().getMessage()
