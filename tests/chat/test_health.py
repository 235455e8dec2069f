import asyncio
import json

import pytest

from guessbot.hosting.metrics import Metrics
from guessbot.storage import events
from tests.chat.classroom import start_race


async def timer_is_well(world):
    with world.env._bot_scope():  # Only there does SimCord fake the clock.
        answer = await Metrics(world.env.bot).health(None)
    is_well = json.loads(answer.text)["timer"]
    assert is_well or answer.status == 503
    return is_well


async def test_health_fails_while_no_deadline_can_fall(sqlite_world, monkeypatch):
    world = sqlite_world
    assert await timer_is_well(world)
    with monkeypatch.context() as broken:
        broken.setattr(events, "overdue", lambda *_: 1 / 0)
        await world.wait(32)
        assert not await timer_is_well(world)
    world.warnings.clear()
    await world.wait(2)
    assert await timer_is_well(world)
    await world.skip(32)
    assert not await timer_is_well(world)


@pytest.mark.parametrize("request_name", ["send_message", "edit_message"])
async def test_health_fails_while_posting_is_stuck(sqlite_world, monkeypatch, request_name):
    world, http = sqlite_world, sqlite_world.env.bot.http
    await start_race(world, 7, duration="10s")
    send = getattr(http, request_name)

    async def stuck(*arguments, **options):
        await asyncio.sleep(200)
        return await send(*arguments, **options)

    monkeypatch.setattr(http, request_name, stuck)
    await world.wait(90)
    assert await timer_is_well(world)
    await world.wait(60)
    assert not await timer_is_well(world)
    await world.wait(70)
    assert await timer_is_well(world)


async def test_a_channel_that_refuses_posts_is_no_ill_health(sqlite_world):
    world = sqlite_world
    await start_race(world, 7, duration="10s")
    world.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await world.wait(200)
    assert await timer_is_well(world) and world.warnings
    world.warnings.clear()
